//! Memory from `malloc`: the runtime's own, and what callers are given to `free`.

use super::log::out_of_memory;
pub use super::word::MALLOC_ALIGNMENT;
use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::{c_char, c_uint, c_void};
use std::ptr::{self, NonNull};

/// The system allocator, failing with the runtime's usual fatal line.
struct Checked;

#[global_allocator]
static ALLOCATOR: Checked = Checked;

/// Stops the process if an allocation of `size` bytes has failed.
#[inline]
pub fn checked<T>(memory: *mut T, size: usize) -> *mut T {
    if memory.is_null() && size != 0 {
        out_of_memory(size);
    }
    memory
}

// SAFETY: every call goes to `System` unchanged.
unsafe impl GlobalAlloc for Checked {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's contract is `System`'s.
        checked(unsafe { System.alloc(layout) }, layout.size())
    }

    #[inline]
    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(memory, layout) }
    }

    #[inline]
    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        checked(unsafe { System.realloc(memory, layout, size) }, size)
    }
}

/// Uninitialized memory that `free` releases.
#[inline]
pub fn try_allocate(size: usize, alignment: usize) -> Option<NonNull<u8>> {
    // SAFETY: neither call has preconditions.
    NonNull::new(unsafe {
        if alignment <= MALLOC_ALIGNMENT {
            libc::malloc(size).cast()
        } else {
            libc::memalign(alignment, size).cast()
        }
    })
}

#[inline]
pub fn allocate(size: usize) -> NonNull<u8> {
    try_allocate(size, MALLOC_ALIGNMENT).unwrap_or_else(|| out_of_memory(size))
}

/// A zero-terminated array for the caller to free, or null for no items. `tail` is copied
/// in behind it, and each item is made knowing where.
pub fn c_array_with_tail<T>(
    count: Option<&mut c_uint>,
    length: usize,
    tail: &[u8],
    mut item: impl FnMut(usize, *const c_char) -> T,
) -> *mut T {
    if let Some(count) = count {
        *count = length as c_uint;
    }
    if length == 0 {
        return ptr::null_mut();
    }
    let array = allocate((length + 1) * size_of::<T>() + tail.len()).cast::<T>().as_ptr();
    // SAFETY: the allocation has room for the items, the terminator and the tail.
    unsafe {
        let tail_start = array.add(length + 1).cast::<u8>();
        tail_start.copy_from_nonoverlapping(tail.as_ptr(), tail.len());
        (0..length).for_each(|index| array.add(index).write(item(index, tail_start.cast())));
        array.add(length).write_bytes(0, 1);
    }
    array
}

/// A zero-terminated array for the caller to free, or null for no items.
pub fn c_array<T: Copy, U: From<T>>(items: &[T], count: Option<&mut c_uint>) -> *mut U {
    c_array_with_tail(count, items.len(), &[], |index, _| items[index].into())
}

/// A C string for the caller to free.
pub fn c_string(bytes: &[u8]) -> *mut c_char {
    // SAFETY: `strndup` reads no more than the stated length.
    checked(unsafe { libc::strndup(bytes.as_ptr().cast(), bytes.len()) }, bytes.len() + 1)
}

/// # Safety
/// `memory` came from `malloc` and is not used again.
#[inline]
pub unsafe fn free(memory: *mut c_void) {
    // SAFETY: the caller's promise.
    unsafe { libc::free(memory) }
}
