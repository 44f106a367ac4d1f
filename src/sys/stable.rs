//! An owned value whose address C code may hold.

use std::ptr::NonNull;

/// Like a `Box`, but moving it does not disturb the references that it has handed out.
pub struct Stable<T>(NonNull<T>);

// SAFETY: it only ever gives out shared references.
unsafe impl<T: Sync> Send for Stable<T> {}

impl<T> Stable<T> {
    /// # Safety
    /// No reference from `get` is used once this has been dropped. For the parts of a class,
    /// that is what callers of `objc_disposeClassPair` promise.
    pub unsafe fn new(value: T) -> Self {
        Self(NonNull::from(Box::leak(Box::new(value))))
    }

    pub fn get(&self) -> &'static T {
        // SAFETY: the promise made to `new`.
        unsafe { self.0.as_ref() }
    }
}

impl<T> Drop for Stable<T> {
    fn drop(&mut self) {
        // SAFETY: `new` leaked this box.
        drop(unsafe { Box::from_raw(self.0.as_ptr()) });
    }
}
