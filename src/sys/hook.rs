//! A variable that holds a C function pointer.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::mem::transmute_copy;
use std::sync::atomic::{AtomicPtr, Ordering::*};

/// Has the layout of `Option<F>`, so programs may assign an exported one directly.
/// `F` is a function pointer type.
#[repr(transparent)]
pub struct Hook<F>(AtomicPtr<c_void>, PhantomData<F>);

impl<F: Copy> Hook<F> {
    pub const fn new() -> Self {
        assert!(size_of::<Option<F>>() == size_of::<usize>());
        Self(AtomicPtr::new(std::ptr::null_mut()), PhantomData)
    }

    /// The function, for calling: no lock may be held.
    #[inline]
    pub fn get(&self) -> Option<F> {
        super::lock::assert_none_held();
        Self::decode(self.0.load(Acquire))
    }

    pub fn replace(&self, function: Option<F>) -> Option<F> {
        // SAFETY: `new` checked that the sizes agree.
        Self::decode(self.0.swap(unsafe { transmute_copy(&function) }, AcqRel))
    }

    /// Installs `function` only after `link` has been given the one that it replaces.
    pub fn chain(&self, function: F, mut link: impl FnMut(Option<F>)) {
        let _ = self.0.fetch_update(AcqRel, Acquire, |head| {
            link(Self::decode(head));
            // SAFETY: `new` checked that the sizes agree.
            Some(unsafe { transmute_copy(&function) })
        });
    }

    fn decode(pointer: *mut c_void) -> Option<F> {
        // SAFETY: the word is null or an `F`, stored by `replace` or by C code of that type.
        unsafe { transmute_copy(&pointer) }
    }
}
