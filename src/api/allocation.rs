//! The allocation functions of GCC's runtime.

use super::types::*;
use crate::sys::heap::{self, checked};

/// Like malloc, but stops the program if there is no memory.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_malloc(size: usize) -> *mut c_void {
    heap::allocate(size).as_ptr().cast()
}

/// The same as objc_malloc, as there is no garbage collector.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_atomic_malloc(size: usize) -> *mut c_void {
    heap::allocate(size).as_ptr().cast()
}

/// Like calloc, but stops the program if there is no memory.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_calloc(count: usize, size: usize) -> *mut c_void {
    // SAFETY: the call has no preconditions.
    checked(unsafe { libc::calloc(count, size) }, count.saturating_mul(size))
}

/// Like realloc, but stops the program if there is no memory.
///
/// # Safety
/// `memory` is null, or came from `malloc` and is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_realloc(memory: *mut c_void, size: usize) -> *mut c_void {
    // SAFETY: the contract is `realloc`'s.
    checked(unsafe { libc::realloc(memory, size) }, size)
}

/// The same as free.
///
/// # Safety
/// `memory` is null, or came from `malloc` and is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_free(memory: *mut c_void) {
    // SAFETY: the contract is `free`'s.
    unsafe { heap::free(memory) }
}
