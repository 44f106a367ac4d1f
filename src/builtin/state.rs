//! The Rust value behind an instance of a built-in class.
//!
//! Such an instance has one ivar, which is null or owns a boxed value of the class's `State` type.

use crate::abi::native::NativeIvar;
use crate::memory::allocate;
use crate::memory::reference::Owned;
use crate::model::built_in::BuiltIn;
use crate::model::{Class, Object};
use crate::sys::word;
use std::sync::atomic::{AtomicI32, AtomicUsize, Ordering::*};

const OFFSET: usize = word::BYTES;
/// The size of such an instance.
pub const SIZE: usize = OFFSET + word::BYTES;
pub static IVARS: [NativeIvar; 1] = [NativeIvar(c"_state", c"^v", AtomicI32::new(OFFSET as i32))];

/// # Safety
/// Instances of `CLASS` are `SIZE` long, and no other type names that class.
pub unsafe trait State: Sized + 'static {
    const CLASS: BuiltIn;

    /// Makes an instance of `class`, which is `CLASS` or a subclass, that owns this value.
    fn wrap(self, class: Class) -> Owned {
        let object =
            allocate::create(class, 0).unwrap_or_else(|| fatal!("out of memory for a {class}"));
        let ivar = Self::ivar(object).expect("the class is built in, or descends from one");
        ivar.store(Box::into_raw(Box::new(self)).expose_provenance(), Release);
        Owned::adopting(object)
    }

    #[inline]
    fn ivar(object: Object) -> Option<&'static AtomicUsize> {
        let is_instance = object.class().descends_from(Self::CLASS.class());
        // SAFETY: the trait's promise.
        is_instance.then(|| unsafe { object.word(OFFSET as isize) })
    }

    /// The object's value, which lives as long as the object. One from plain `+alloc` has none.
    #[inline]
    fn of(object: Object) -> Option<&'static Self> {
        // SAFETY: only `wrap` writes the ivar.
        unsafe { (Self::ivar(object)?.load(Acquire) as *const Self).as_ref() }
    }
}

/// The class's `.cxx_destruct`.
pub extern "C-unwind" fn destroy<T: State>(object: Object) {
    let Some(ivar) = T::ivar(object) else { return };
    let state = ivar.load(Acquire) as *mut T;
    if !state.is_null() {
        ivar.store(0, Relaxed);
        // SAFETY: `wrap` boxed the value, and the ivar no longer owns it.
        drop(unsafe { Box::from_raw(state) });
    }
}
