//! Where a C call's arguments and result travel, worked out from their types.
//!
//! This file has what all CPUs share. Each CPU's file places one value at a time.

#[cfg_attr(target_arch = "x86_64", path = "x86_64.rs")]
#[cfg_attr(target_arch = "aarch64", path = "aarch64.rs")]
#[cfg_attr(target_arch = "arm", path = "arm.rs")]
mod cpu;

use super::layout::{Layout, Placer};
use super::{Error, Type, WORD};
use std::ops::Range;

/// A register, by its number among those that carry arguments, or a place on the stack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Integer(usize),
    Vector(usize),
    /// An offset from the first stack argument.
    Stack(usize),
}

/// How one value travels.
#[derive(Debug, Default)]
pub struct Passage {
    pub size: usize,
    /// Ranges of the value's bytes, and where each goes.
    pub pieces: Vec<(Range<usize>, Place)>,
    /// Set if the value stays in memory and its address travels instead.
    pub by_address: Option<Place>,
    /// Set for a narrow signed integer, which clang expects to find widened.
    pub sign_extended: bool,
}

/// How every value of one call travels.
#[derive(Debug)]
pub struct Plan {
    pub result: Passage,
    pub arguments: Vec<Passage>,
    pub stack_size: usize,
    pub x87_results: usize,
}

/// The argument registers and stack used so far.
#[derive(Default)]
struct Used {
    integers: usize,
    vectors: usize,
    stack: usize,
    #[allow(dead_code, reason = "only 32-bit ARM passes a variadic call's values differently")]
    is_variadic: bool,
}

impl Used {
    fn stack_slot(&mut self, layout: Layout) -> Place {
        let offset = self.stack.next_multiple_of(layout.alignment.max(WORD));
        self.stack = offset + layout.size.next_multiple_of(WORD);
        Place::Stack(offset)
    }
}

/// A scalar within a value.
#[derive(Clone, Copy, PartialEq)]
enum Scalar {
    Integer,
    Float,
    Vector,
}

/// The largest value that any CPU passes in registers.
const MAX_IN_REGISTERS: usize = 64;

/// A value's layout and, if it might fit in registers, its scalars and their bytes.
struct Shape {
    layout: Layout,
    scalars: Vec<(Scalar, Range<usize>)>,
}

impl Shape {
    fn of(kind: &Type) -> Result<Self, Error> {
        check_passable(kind)?;
        let mut shape = Self { layout: kind.layout()?, scalars: Vec::new() };
        if shape.layout.size <= MAX_IN_REGISTERS {
            shape.add(kind, 0)?;
        }
        Ok(shape)
    }

    fn add(&mut self, kind: &Type, bit: usize) -> Result<(), Error> {
        let bytes = bit / 8..bit / 8 + kind.layout()?.size;
        match kind {
            _ if bytes.is_empty() => {}
            Type::BitField { width: 0, .. } => {}
            Type::BitField { width, .. } => {
                self.scalars.push((Scalar::Integer, bytes.start..(bit + width).div_ceil(8)));
            }
            Type::Float { .. } => self.scalars.push((Scalar::Float, bytes)),
            Type::Vector { .. } => self.scalars.push((Scalar::Vector, bytes)),
            Type::Complex(element) | Type::Array(_, element) => {
                for offset in bytes.step_by(element.layout()?.size) {
                    self.add(element, offset * 8)?;
                }
            }
            Type::Atomic(value) => self.add(value, bit)?,
            Type::Struct(members) | Type::Union(members) => {
                let mut placer = Placer::new(matches!(kind, Type::Union(_)));
                for member in members {
                    self.add(member, bit + placer.place(member)?)?;
                }
            }
            _ => self.scalars.push((Scalar::Integer, bytes)),
        }
        Ok(())
    }

    /// The value's bytes, a word at a time.
    fn words(&self) -> impl Iterator<Item = Range<usize>> {
        (0..self.layout.size).step_by(WORD).map(|start| start..self.layout.size.min(start + WORD))
    }

    /// The size of each member, if the value is one to four floats or vectors of one kind.
    #[allow(dead_code, reason = "only the ARM conventions have such a rule")]
    fn homogeneous_member(&self) -> Option<usize> {
        let (kind, first) = self.scalars.first()?;
        let size = first.len();
        let uniform =
            self.scalars.iter().all(|(other, bytes)| other == kind && bytes.len() == size);
        (*kind != Scalar::Integer && uniform && self.layout.size <= 4 * size).then_some(size)
    }
}

/// If this were inlined, the optimiser would merge its test with the caller's into one that reads
/// padding, which valgrind reports in users' programs.
#[inline(never)]
fn is_signed(kind: &Type) -> bool {
    matches!(kind, Type::Integer { signed: true, .. })
}

/// Refuses types whose encoding does not say enough to place them.
fn check_passable(kind: &Type) -> Result<(), Error> {
    match kind {
        Type::Void | Type::Unknown | Type::BitField { placement: None, .. } => {
            Err(Error::CannotPass)
        }
        // A wider vector's place depends on the flags that the method was compiled with.
        &Type::Vector { size, alignment } if !matches!(size, 8 | 16) || alignment > 16 => {
            Err(Error::CannotPass)
        }
        Type::Complex(inner) | Type::Atomic(inner) | Type::Array(_, inner) => check_passable(inner),
        Type::Struct(members) | Type::Union(members) => members.iter().try_for_each(check_passable),
        _ => Ok(()),
    }
}

/// Whether a method with this result takes a hidden first argument, and so a `_stret` entry.
pub fn needs_stret(result: &Type) -> bool {
    Plan::new(result, &[]).is_ok_and(|plan| plan.needs_stret())
}

impl Plan {
    pub fn new(result: &Type, arguments: &[&Type]) -> Result<Self, Error> {
        Self::starting_from(Used::default(), result, arguments)
    }

    /// For a call of a variadic function. `arguments` includes those that match the `...`.
    pub fn variadic(result: &Type, arguments: &[&Type]) -> Result<Self, Error> {
        Self::starting_from(Used { is_variadic: true, ..Used::default() }, result, arguments)
    }

    fn starting_from(mut used: Used, result: &Type, arguments: &[&Type]) -> Result<Self, Error> {
        let finish = |kind: &Type, shape: &Shape, passage: Passage| Passage {
            size: shape.layout.size,
            sign_extended: is_signed(kind) && shape.layout.size < WORD,
            ..passage
        };
        let (result, x87_results) = if *result == Type::Void {
            (Passage::default(), 0)
        } else {
            let shape = Shape::of(result)?;
            let (passage, x87_results) = cpu::result(result, &shape, &mut used);
            (finish(result, &shape, passage), x87_results)
        };
        let arguments = arguments.iter().map(|&kind| {
            // As in C, an array argument is a pointer.
            let kind = if matches!(kind, Type::Array(..)) { &Type::Pointer } else { kind };
            let shape = Shape::of(kind)?;
            Ok(finish(kind, &shape, cpu::argument(&shape, &mut used)))
        });
        let arguments = arguments.collect::<Result<_, _>>()?;
        Ok(Self { result, arguments, stack_size: used.stack, x87_results })
    }

    pub fn needs_stret(&self) -> bool {
        self.result.by_address == Some(Place::Integer(0))
    }
}

impl Passage {
    fn in_pieces(pieces: impl IntoIterator<Item = (Range<usize>, Place)>) -> Self {
        Self { pieces: pieces.into_iter().collect(), ..Self::default() }
    }

    fn by_address(place: Place) -> Self {
        Self { by_address: Some(place), ..Self::default() }
    }

    fn on_stack(layout: Layout, used: &mut Used) -> Self {
        Self::in_pieces([(0..layout.size, used.stack_slot(layout))])
    }
}

/// The plan for a signature, whose first type is the result's.
#[cfg(test)]
fn plan_of(types: &str) -> Result<Plan, Error> {
    let parameters = super::parse::signature(types.as_bytes())?;
    let kinds: Vec<_> = parameters.iter().map(|parameter| &parameter.kind).collect();
    Plan::new(kinds[0], &kinds[1..])
}

/// The places of each argument of a signature.
#[cfg(test)]
fn places_of(types: &str) -> Vec<Vec<Place>> {
    let places =
        |it: &Passage| it.pieces.iter().map(|piece| piece.1).chain(it.by_address).collect();
    plan_of(types).expect("the types can be passed").arguments.iter().map(places).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_array_argument_is_a_pointer() {
        assert_eq!(places_of("v[100d]"), [[Place::Integer(0)]]);
    }

    #[test]
    fn only_narrow_signed_integers_are_extended() {
        let arguments = plan_of("vcCq").unwrap().arguments;
        assert!(arguments.iter().map(|it| it.sign_extended).eq([true, false, false]));
    }

    #[test]
    fn refuses_what_the_encoding_leaves_open() {
        for types in ["v?", "v{Opaque}", "v{S=b3}", "v![32,32f]"] {
            assert_eq!(plan_of(types).err(), Some(Error::CannotPass), "{types}");
        }
    }
}
