//! A variable of type `id` in the program's memory.

use crate::model::{Id, Object, address_of};
use std::sync::atomic::{AtomicUsize, Ordering::*};

/// Whoever supplies one keeps its memory in place while the runtime has a use for it.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Variable(pub(super) &'static AtomicUsize);

impl Variable {
    /// # Safety
    /// The object has an `id` at `offset`.
    #[inline(always)]
    pub unsafe fn within(object: Object, offset: isize) -> Self {
        // SAFETY: the caller's promise.
        Self(unsafe { object.word(offset) })
    }

    #[inline(always)]
    pub fn address(self) -> usize {
        self.0.as_ptr().addr()
    }

    #[inline(always)]
    pub fn get(self) -> Id {
        // SAFETY: the variable is of that type.
        unsafe { Object::at(self.0.load(Acquire)) }
    }

    #[inline(always)]
    pub fn set(self, value: Id) {
        self.0.store(address_of(value), Release);
    }

    /// Returns the old value. This is two steps, not one atomic exchange.
    #[inline(always)]
    pub(super) fn replace(self, value: Id) -> Id {
        let old = self.get();
        self.set(value);
        old
    }
}
