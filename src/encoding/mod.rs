//! Type encodings and property attributes: parsing, sizes, and where arguments travel.
//! Depends on nothing else in the runtime.

#![forbid(unsafe_code)]

pub mod attributes;
pub mod convention;
pub mod layout;
pub mod parse;
pub mod spell;

use std::fmt;

/// The deepest nesting of types that is accepted. C itself promises 63 levels.
pub const MAX_DEPTH: usize = 512;

/// The largest size that a type may have: the C functions return an `int`.
pub const MAX_SIZE: usize = i32::MAX as usize;

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Void,
    Integer {
        size: usize,
        signed: bool,
    },
    /// `float`, `double` or `long double`.
    Float {
        size: usize,
    },
    /// An object, a class or a block.
    Object {
        is_block: bool,
    },
    CString,
    Pointer,
    Complex(Box<Type>),
    Atomic(Box<Type>),
    Vector {
        size: usize,
        alignment: usize,
    },
    Array(usize, Box<Type>),
    Struct(Vec<Type>),
    Union(Vec<Type>),
    /// Only the GNU ABIs say where a bit-field starts, and how large its declared type is.
    BitField {
        width: usize,
        placement: Option<(usize, usize)>,
    },
    /// A function, an aggregate given by name alone, or a type that the compiler cannot encode.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Error {
    Malformed,
    TooDeep,
    TooLarge,
    UnknownSize,
    CannotPass,
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Malformed => write!(out, "it is malformed"),
            Self::TooDeep => write!(out, "it nests more than {MAX_DEPTH} deep"),
            Self::TooLarge => write!(out, "it is too large"),
            Self::UnknownSize => write!(out, "it does not give the type's size"),
            Self::CannotPass => write!(out, "the type cannot be passed"),
        }
    }
}
