//! The calling convention of 32-bit ARM Linux: the AAPCS, with floating-point values in VFP
//! registers. A vector register here is one of s0 to s15, so a `double` takes two.

use super::{Layout, Passage, Place, Shape, Type, Used, WORD};

const CORE_REGISTERS: usize = 4;
const VFP_REGISTERS: usize = 16;
const MAX_ALIGNMENT: usize = 8;

/// A variadic function passes everything as if the CPU had no VFP registers.
fn vfp_member(shape: &Shape, used: &Used) -> Option<usize> {
    shape.homogeneous_member().filter(|_| !used.is_variadic)
}

fn is_scalar(kind: &Type) -> bool {
    match kind {
        Type::Atomic(value) => is_scalar(value),
        _ => !matches!(kind, Type::Struct(_) | Type::Union(_) | Type::Complex(_)),
    }
}

/// Also returns the number of x87 registers that hold the result: none on this CPU.
pub fn result(kind: &Type, shape: &Shape, used: &mut Used) -> (Passage, usize) {
    if shape.layout.size <= WORD || is_scalar(kind) || vfp_member(shape, used).is_some() {
        return (
            argument(shape, &mut Used { is_variadic: used.is_variadic, ..Used::default() }),
            0,
        );
    }
    used.integers = 1;
    (Passage::by_address(Place::Integer(0)), 0)
}

pub fn argument(shape: &Shape, used: &mut Used) -> Passage {
    let layout = Layout { alignment: shape.layout.alignment.min(MAX_ALIGNMENT), ..shape.layout };
    match vfp_member(shape, used) {
        Some(member) => {
            in_vfp_registers(shape, member, used).unwrap_or_else(|| Passage::on_stack(layout, used))
        }
        None => in_core_registers(shape, layout, used),
    }
}

/// Takes the lowest free run that is aligned for the member, so a `float` fills the gap that an
/// earlier `double` left. `used.vectors` has a bit for each register.
fn in_vfp_registers(shape: &Shape, member: usize, used: &mut Used) -> Option<Passage> {
    let count = shape.layout.size / WORD;
    let run = (1 << count) - 1;
    let mut starts = (0..=VFP_REGISTERS - count).step_by(member / WORD);
    let first = starts.find(|first| used.vectors & run << first == 0);
    // Once a value has gone to the stack, no later one may fill a gap.
    used.vectors |= first.map_or(usize::MAX, |first| run << first);
    Some(Passage::in_pieces(shape.words().zip((first?..).map(Place::Vector))))
}

/// A value that does not fit is split between the registers and the stack, unless the stack is
/// in use already.
fn in_core_registers(shape: &Shape, layout: Layout, used: &mut Used) -> Passage {
    let first = used.integers.next_multiple_of(layout.alignment.div_ceil(WORD));
    let room = CORE_REGISTERS.saturating_sub(first) * WORD;
    used.integers = CORE_REGISTERS.min(first + layout.size.div_ceil(WORD));
    if layout.size > room && (room == 0 || used.stack > 0) {
        return Passage::on_stack(layout, used);
    }
    let in_registers = shape.words().zip((first..CORE_REGISTERS).map(Place::Integer));
    let rest = (layout.size > room).then(|| {
        (room..layout.size, used.stack_slot(Layout { size: layout.size - room, ..layout }))
    });
    Passage::in_pieces(in_registers.chain(rest))
}

#[cfg(test)]
mod tests {
    use super::super::{Place::*, places_of, plan_of};

    #[test]
    fn a_float_fills_the_gap_before_a_double() {
        assert_eq!(
            places_of("vfdf"),
            [vec![Vector(0)], vec![Vector(2), Vector(3)], vec![Vector(1)]]
        );
    }

    #[test]
    fn no_gap_is_filled_after_a_value_goes_to_the_stack() {
        assert_eq!(places_of("vf{S=dddd}{S=dddd}f")[2..], [[Stack(0)], [Stack(32)]]);
    }

    #[test]
    fn an_eight_byte_value_starts_at_an_even_register() {
        assert_eq!(places_of("viq")[1], [Integer(2), Integer(3)]);
        assert_eq!(places_of("viiiqi")[3..], [[Stack(0)], [Stack(8)]]);
    }

    #[test]
    fn a_struct_is_split_between_registers_and_the_stack() {
        assert_eq!(places_of("vii{S=iii}")[2], [Integer(2), Integer(3), Stack(0)]);
    }

    #[test]
    fn a_struct_of_two_words_returns_in_memory() {
        let in_memory =
            ["{S=i}", "q", "{S=dd}", "{S=ii}"].map(|it| plan_of(it).unwrap().needs_stret());
        assert_eq!(in_memory, [false, false, false, true]);
    }
}
