//! The Rust value behind an instance of a built-in class.

use super::exception;
use crate::abi::native::NativeIvar;
use crate::memory::allocate;
use crate::model::built_in::BuiltIn;
use crate::model::{Class, Object};
use std::sync::atomic::{AtomicI32, AtomicUsize, Ordering::*};

/// The size of such an instance: its isa, and a pointer to the value.
pub const SIZE: usize = 16;
pub static IVARS: [NativeIvar; 1] = [NativeIvar(c"_state", c"^v", AtomicI32::new(8))];

/// # Safety
/// Instances of `CLASS` are `SIZE` long, and no other type names that class.
pub unsafe trait State: Sized + 'static {
    const CLASS: BuiltIn;

    /// Makes an instance of `class`, which is `CLASS` or a subclass, with one reference.
    fn wrap(self, class: Class) -> Object {
        let object =
            allocate::create(class, 0).unwrap_or_else(|| fatal!("out of memory for a {class}"));
        let word = Self::word(object).expect("the class is built in, or descends from one");
        word.store(Box::into_raw(Box::new(self)).expose_provenance(), Release);
        object
    }

    fn word(object: Object) -> Option<&'static AtomicUsize> {
        // SAFETY: the trait's promise.
        object.class().descends_from(Self::CLASS.class()).then(|| unsafe { object.word(8) })
    }

    /// Valid for as long as the object is.
    fn try_of(object: Object) -> Option<&'static Self> {
        // SAFETY: only `wrap` writes the word.
        unsafe { (Self::word(object)?.load(Acquire) as *const Self).as_ref() }
    }

    fn of(object: Object) -> &'static Self {
        Self::try_of(object).unwrap_or_else(|| {
            exception::raise(format!(
                "{object} did not come from a class method of {}",
                Self::CLASS.class()
            ))
        })
    }
}

/// The class's `.cxx_destruct`.
pub extern "C-unwind" fn destroy<T: State>(object: Object) {
    if let Some(state) =
        T::word(object).map(|word| word.swap(0, Acquire)).filter(|&state| state != 0)
    {
        // SAFETY: `wrap` boxed the value.
        drop(unsafe { Box::from_raw(state as *mut T) });
    }
}
