//! The AAPCS64 calling convention.

use super::{Layout, Passage, Place, Shape, Type, Used};

const REGISTERS: usize = 8;
const RESULT_ADDRESS: Place = Place::Integer(8);

/// Also returns the number of x87 registers that hold the result: none on this CPU.
pub fn result(_: &Type, shape: &Shape, _: &mut Used) -> (Passage, usize) {
    let passage = argument(shape, &mut Used::default());
    (if passage.by_address.is_some() { Passage::by_address(RESULT_ADDRESS) } else { passage }, 0)
}

pub fn argument(shape: &Shape, used: &mut Used) -> Passage {
    let Layout { size, alignment } = shape.layout;
    if let Some(member) = shape.homogeneous_member() {
        let first = used.vectors;
        used.vectors += size / member;
        if used.vectors > REGISTERS {
            return Passage::on_stack(shape.layout, used);
        }
        let members = (0..size).step_by(member).map(|start| start..start + member);
        return Passage::in_pieces(members.zip((first..).map(Place::Vector)));
    }
    if size > 16 {
        used.integers += 1;
        return Passage::by_address(match used.integers {
            ..=REGISTERS => Place::Integer(used.integers - 1),
            _ => used.stack_slot(Layout { size: 8, alignment: 8 }),
        });
    }
    let first = used.integers.next_multiple_of(alignment.div_ceil(8));
    used.integers = first + size.div_ceil(8);
    if used.integers > REGISTERS {
        return Passage::on_stack(shape.layout, used);
    }
    Passage::in_pieces(shape.words().zip((first..).map(Place::Integer)))
}

#[cfg(test)]
mod tests {
    use super::super::{Place::*, places_of, plan_of};

    #[test]
    fn each_member_of_a_homogeneous_aggregate_takes_a_register() {
        assert_eq!(places_of("v{S=fff}"), [[Vector(0), Vector(1), Vector(2)]]);
    }

    #[test]
    fn large_values_travel_by_address() {
        assert_eq!(places_of("{S=qqq}{S=qqq}"), [[Integer(0)]]);
        assert_eq!(plan_of("{S=qqq}").unwrap().result.by_address, Some(Integer(8)));
    }
}
