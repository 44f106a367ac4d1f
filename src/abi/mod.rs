//! The compilers' metadata, read into one neutral description. Nothing above knows a layout.
//!
//! Images that bring metadata are never unloaded, so everything here is `'static`. Each ABI's
//! one `unsafe` entry takes the compiler's word for the structure that it is given; the typed
//! references within carry that promise to the rest.

pub mod apple;
pub mod gcc;
pub mod gnustep;
pub mod native;
mod spec;
mod words;

pub use spec::*;
pub use words::*;

/// Who laid a class out.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Abi {
    Apple = 1,
    Gcc,
    Gnustep1,
    Gnustep2,
    BuiltIn,
    RunTime,
}

/// The runtime whose behaviour some code expects.
#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    Apple,
    Gcc,
    Gnustep,
}

impl Abi {
    #[inline]
    pub fn from_bits(bits: usize) -> Self {
        match bits {
            1 => Self::Apple,
            2 => Self::Gcc,
            3 => Self::Gnustep1,
            4 => Self::Gnustep2,
            5 => Self::BuiltIn,
            _ => Self::RunTime,
        }
    }

    pub fn family(self) -> Option<Family> {
        match self {
            Self::Apple => Some(Family::Apple),
            Self::Gcc => Some(Family::Gcc),
            Self::Gnustep1 | Self::Gnustep2 => Some(Family::Gnustep),
            Self::BuiltIn | Self::RunTime => None,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Apple => "Apple ABI",
            Self::Gcc => "GCC ABI",
            Self::Gnustep1 => "GNUstep 1 ABI",
            Self::Gnustep2 => "GNUstep 2 ABI",
            Self::BuiltIn => "built in",
            Self::RunTime => "made at run time",
        }
    }
}

/// `count` entries that lie directly behind `header`.
///
/// # Safety
/// They do, for good. The header comes from C, so its reference may reach beyond it.
unsafe fn trailing<Header, T>(header: &'static Header, count: usize) -> &'static [T] {
    let address = std::ptr::from_ref(header).expose_provenance() + size_of::<Header>();
    // SAFETY: the caller's promise.
    unsafe { std::slice::from_raw_parts(address as *const T, count) }
}

/// A section's bounds, as the linker gives them. Both are null if it is missing.
#[repr(C)]
struct Section<T>(*const T, *const T);

impl<T> Section<T> {
    fn entries(&self) -> &'static [T] {
        match (self.1.addr() - self.0.addr()) / size_of::<T>() {
            0 => &[],
            // SAFETY: a `Section` exists only within a compiler's or the start object's table.
            count => unsafe { std::slice::from_raw_parts(self.0, count) },
        }
    }
}
