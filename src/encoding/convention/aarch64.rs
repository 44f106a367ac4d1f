//! The AAPCS64 calling convention.

use super::{Layout, Passage, Place, Scalar, Shape, Type, Used};

const REGISTERS: usize = 8;
const RESULT_ADDRESS: Place = Place::Integer(8);

/// The size of each member, if the value is one to four floats or vectors of one kind.
fn homogeneous_member(shape: &Shape) -> Option<usize> {
    let (kind, first) = shape.scalars.first()?;
    let size = first.len();
    let uniform = shape.scalars.iter().all(|(other, bytes)| other == kind && bytes.len() == size);
    (*kind != Scalar::Integer && uniform && shape.layout.size <= 4 * size).then_some(size)
}

/// Also returns the number of x87 registers that hold the result: none on this CPU.
pub fn result(_: &Type, shape: &Shape, _: &mut Used) -> (Passage, usize) {
    let passage = argument(shape, &mut Used::default());
    (if passage.by_address.is_some() { Passage::by_address(RESULT_ADDRESS) } else { passage }, 0)
}

pub fn argument(shape: &Shape, used: &mut Used) -> Passage {
    let Layout { size, alignment } = shape.layout;
    if let Some(member) = homogeneous_member(shape) {
        let first = used.vectors;
        used.vectors += size / member;
        if used.vectors > REGISTERS {
            return Passage::on_stack(shape, used);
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
        return Passage::on_stack(shape, used);
    }
    Passage::in_pieces(shape.words().zip((first..).map(Place::Integer)))
}
