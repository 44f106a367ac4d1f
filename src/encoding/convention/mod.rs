//! Where a C call's arguments and result travel, worked out from their types.

#[cfg_attr(target_arch = "x86_64", path = "x86_64.rs")]
#[cfg_attr(target_arch = "aarch64", path = "aarch64.rs")]
mod cpu;

use super::layout::{Layout, Placer};
use super::{Error, Type};
use std::ops::Range;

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
}

impl Used {
    fn stack_slot(&mut self, layout: Layout) -> Place {
        let offset = self.stack.next_multiple_of(layout.alignment.max(8));
        self.stack = offset + layout.size.next_multiple_of(8);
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

/// The largest value that either CPU passes in registers.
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

    /// The value's bytes, eight to a register.
    fn words(&self) -> impl Iterator<Item = Range<usize>> {
        (0..self.layout.size).step_by(8).map(|start| start..self.layout.size.min(start + 8))
    }
}

/// Not inlined: merged with its caller's test, it reads padding and alarms users' memory checkers.
#[inline(never)]
fn is_signed(kind: &Type) -> bool {
    matches!(kind, Type::Integer { signed: true, .. })
}

/// Refuses types whose passage the encoding does not settle.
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
        let finish = |kind: &Type, shape: &Shape, passage: Passage| Passage {
            size: shape.layout.size,
            sign_extended: is_signed(kind) && shape.layout.size < 8,
            ..passage
        };
        let mut used = Used::default();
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

    fn on_stack(shape: &Shape, used: &mut Used) -> Self {
        Self::in_pieces([(0..shape.layout.size, used.stack_slot(shape.layout))])
    }
}
