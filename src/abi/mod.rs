//! The compilers' metadata, read into one neutral description. Nothing above knows a layout.
//!
//! Images that bring metadata are never unloaded, so everything here is `'static`. Each ABI's
//! one `unsafe` entry takes the compiler's word for the structure that it is given; the typed
//! references within carry that promise to the rest.

pub mod apple;
pub mod category_properties;
pub mod gcc;
pub mod gnustep;
pub mod module_search;
pub mod native;
mod rules;
mod spec;
pub mod unlinked;
mod words;

pub use rules::*;
pub use spec::*;
pub use words::*;

/// Every family's rules. Of those whose code is loaded, the first gives a new image its dialect.
pub static FAMILIES: [&Rules; 3] = [&gcc::RULES, &gnustep::RULES, &apple::RULES];

/// The rules of a process that has no compiled Objective-C. One that was linked with the start
/// object was built against this runtime's headers; any other may have been built for GCC's.
pub fn rules_without_code(has_start_object: bool) -> &'static Rules {
    if has_start_object { &apple::RULES } else { &gcc::RULES }
}

/// Who laid a class out. The number is kept in the class's flags, and debuggers read it there.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Abi(usize);

struct Definition {
    label: &'static str,
    /// A class that no compiler emitted has none, and follows its root's.
    rules: Option<&'static Rules>,
    describe: fn(RawClass) -> ClassSpec,
}

/// Declares each ABI: its constant, number, label, rules, and the reader of its classes.
macro_rules! abis {
    ($($name:ident = $number:literal, $label:literal, $rules:expr, $describe:path;)*) => {
        impl Abi {
            $(const $name: Self = Self($number);)*

            #[inline]
            fn definition(self) -> &'static Definition {
                $(static $name: Definition =
                    Definition { label: $label, rules: $rules, describe: $describe };)*
                match self.0 {
                    $($number => &$name,)*
                    _ => &RUN_TIME,
                }
            }
        }
    };
}

abis! {
    APPLE = 1, "Apple ABI", Some(&apple::RULES), apple::describe;
    GCC = 2, "GCC ABI", Some(&gcc::RULES), gcc::describe;
    GNUSTEP_1 = 3, "GNUstep 1 ABI", Some(&gnustep::RULES), gcc::describe;
    GNUSTEP_2 = 4, "GNUstep 2 ABI", Some(&gnustep::RULES), gnustep::describe;
    BUILT_IN = 5, "built in", None, native::describe;
    RUN_TIME = 6, "made at run time", None, native::describe;
}

impl Abi {
    #[inline]
    pub fn from_number(number: usize) -> Self {
        Self(number)
    }

    pub fn number(self) -> usize {
        self.0
    }

    pub fn label(self) -> &'static str {
        self.definition().label
    }

    /// The rules that code compiled for this ABI follows.
    #[inline]
    pub fn rules(self) -> Option<&'static Rules> {
        self.definition().rules
    }

    /// Like `rules`, for the ABI of an image.
    #[inline]
    pub fn image_rules(self) -> &'static Rules {
        self.rules().expect("an image comes from a compiler")
    }

    pub fn is_built_in(self) -> bool {
        self == Self::BUILT_IN
    }

    pub fn is_made_at_run_time(self) -> bool {
        self == Self::RUN_TIME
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
