//! The Rust value behind an instance of a built-in class.
//!
//! Such an instance has one ivar, which is null or owns a value of the class's `State` type.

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
/// Instances of `CLASS` are `SIZE` long, and no other type names that class. A type that overrides
/// `release` makes its instances with `wrap_pointer` alone.
pub unsafe trait State: Sized + 'static {
    const CLASS: BuiltIn;

    /// Makes an instance of `class`, which is `CLASS` or a subclass, that owns this value.
    fn wrap(self, class: Class) -> Owned {
        // SAFETY: the trait's promise.
        unsafe { Self::wrap_pointer(Box::into_raw(Box::new(self)), class) }
    }

    /// # Safety
    /// `release` can be given the pointer, and the value lives until then.
    unsafe fn wrap_pointer(state: *const Self, class: Class) -> Owned {
        let object =
            allocate::create(class, 0).unwrap_or_else(|| fatal!("out of memory for a {class}"));
        let ivar = Self::ivar(object).expect("the class is built in, or descends from one");
        ivar.store(state.expose_provenance(), Release);
        Owned::adopting(object)
    }

    /// # Safety
    /// An instance owned the pointer, and has given it up.
    unsafe fn release(state: *const Self) {
        // SAFETY: `wrap` boxed the value.
        drop(unsafe { Box::from_raw(state.cast_mut()) });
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
        // SAFETY: only `wrap_pointer` sets the ivar.
        unsafe { (Self::ivar(object)?.load(Acquire) as *const Self).as_ref() }
    }
}

/// The class's `.cxx_destruct`.
pub extern "C-unwind" fn destroy<T: State>(object: Object) {
    let Some(ivar) = T::ivar(object) else { return };
    let state = ivar.load(Acquire) as *const T;
    if !state.is_null() {
        ivar.store(0, Relaxed);
        // SAFETY: the ivar no longer owns the value.
        unsafe { T::release(state) };
    }
}
