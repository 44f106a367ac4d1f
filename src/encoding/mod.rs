//! Type encodings and property attributes: parsing, sizes, and where arguments travel.
//! This folder depends on nothing else in the runtime, and any bytes are safe input to it.

#![forbid(unsafe_code)]

pub mod attributes;
pub mod convention;
pub mod layout;
pub mod parse;
pub mod spell;
pub mod word_sized;

use std::fmt;

/// The deepest nesting of types that is accepted. C itself promises 63 levels.
pub const MAX_DEPTH: usize = 512;

/// The size of a pointer, of a `long` and of an integer register.
const WORD: usize = size_of::<usize>();
/// The size of a `long double`, and of the widest value that clang aligns for an atomic
/// instruction. It is two words on every CPU that the runtime supports.
const DOUBLE_WORD: usize = 2 * WORD;

/// The largest size that a type may have. The C functions return it as an `int`, and offsets in
/// bits must fit a word.
pub const MAX_SIZE: usize = if WORD == 8 { i32::MAX as usize } else { usize::MAX / 16 };

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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
