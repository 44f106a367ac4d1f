//! The System V x86-64 calling convention.

use super::{Passage, Place, Scalar, Shape, Type, Used};
use std::ops::Range;

const INTEGER_REGISTERS: usize = 6;
const VECTOR_REGISTERS: usize = 8;

fn is_long_double(scalar: &(Scalar, Range<usize>)) -> bool {
    scalar.0 == Scalar::Float && scalar.1.len() == 16
}

/// Takes the registers for a value, or none if it travels in memory.
fn in_registers(shape: &Shape, used: &mut Used) -> Option<Passage> {
    if shape.layout.size > 16 {
        return None;
    }
    let within = |word: &Range<usize>| {
        let word = word.clone();
        shape
            .scalars
            .iter()
            .filter(move |(_, bytes)| bytes.start < word.end && word.start < bytes.end)
    };
    let (mut integers, mut vectors) = (used.integers, used.vectors);
    let mut pieces: Vec<(Range<usize>, Place)> = Vec::new();
    for word in shape.words() {
        if within(&word).any(|scalar| scalar.0 == Scalar::Integer) {
            pieces.push((word, Place::Integer(integers)));
            integers += 1;
        } else if within(&word).any(is_long_double) {
            return None;
        } else if within(&word).next().is_none() {
            continue;
        } else if let Some((bytes, Place::Vector(_))) = pieces.last_mut()
            && within(&word).all(|scalar| scalar.1.len() == 16)
        {
            bytes.end = word.end;
        } else {
            pieces.push((word, Place::Vector(vectors)));
            vectors += 1;
        }
    }
    (integers <= INTEGER_REGISTERS && vectors <= VECTOR_REGISTERS).then(|| {
        (used.integers, used.vectors) = (integers, vectors);
        Passage::in_pieces(pieces)
    })
}

/// Also returns the number of x87 registers that hold the result.
pub fn result(kind: &Type, shape: &Shape, used: &mut Used) -> (Passage, usize) {
    let fits_x87 = shape.layout.size == 16 || matches!(kind, Type::Complex(_));
    if fits_x87 && !shape.scalars.is_empty() && shape.scalars.iter().all(is_long_double) {
        let count = shape.layout.size / 16;
        let pieces = (0..count).map(|index| (index * 16..index * 16 + 10, Place::Vector(index)));
        return (Passage::in_pieces(pieces), count);
    }
    let passage = in_registers(shape, &mut Used::default()).unwrap_or_else(|| {
        used.integers = 1;
        Passage::by_address(Place::Integer(0))
    });
    (passage, 0)
}

pub fn argument(shape: &Shape, used: &mut Used) -> Passage {
    in_registers(shape, used).unwrap_or_else(|| Passage::on_stack(shape.layout, used))
}

#[cfg(test)]
mod tests {
    use super::super::{Place::*, places_of, plan_of};

    #[test]
    fn each_word_of_a_struct_takes_a_register_of_its_kind() {
        assert_eq!(places_of("v{S=id}{S=fi}"), [vec![Integer(0), Vector(0)], vec![Integer(1)]]);
    }

    #[test]
    fn a_struct_that_does_not_fit_leaves_the_registers_to_later_values() {
        assert_eq!(places_of("viiiii{S=qq}i")[5..], [[Stack(0)], [Integer(5)]]);
    }

    #[test]
    fn a_result_buffer_takes_the_first_register() {
        assert!(plan_of("{S=qqq}").unwrap().needs_stret());
        assert_eq!(places_of("{S=qqq}@"), [[Integer(1)]]);
    }

    #[test]
    fn long_doubles_return_on_the_x87_stack() {
        let counts = ["d", "D", "jD", "{S=DD}"].map(|types| plan_of(types).unwrap().x87_results);
        assert_eq!(counts, [0, 1, 2, 0]);
    }
}
