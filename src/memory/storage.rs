//! The memory of the objects that the runtime allocates, and the header that some have.
//!
//! A header is the count word, and before that the distance back to the allocation's start.

use crate::model::{Id, Object};
use crate::sys::{heap, memcheck, word};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const HEADER_SIZE: usize = 2 * word::BYTES;
const COUNT_WORD: isize = -(word::BYTES as isize);
const DISTANCE: isize = 2 * COUNT_WORD;

/// Memory for an object, which is uninitialized but for any header.
#[inline(always)]
pub(super) fn allocate(size: usize, alignment: usize, has_header: bool) -> Id {
    let distance = if has_header { alignment.max(HEADER_SIZE) } else { 0 };
    let start = heap::try_allocate(size.checked_add(distance)?, alignment)?;
    // SAFETY: the object and its header lie within the new allocation.
    unsafe {
        let object = Object::at(start.as_ptr().expose_provenance() + distance)?;
        if has_header {
            object.word(DISTANCE).store(distance, Relaxed);
            header_word(object).store(0, Relaxed);
            memcheck::note_allocation(object.address(), size);
        }
        Some(object)
    }
}

/// # Safety
/// The object has a header.
#[inline(always)]
pub(super) unsafe fn header_word(object: Object) -> &'static AtomicUsize {
    // SAFETY: the caller's promise.
    unsafe { object.word(COUNT_WORD) }
}

/// # Safety
/// `allocate` made the object, with the same `has_header`, and it is not used again.
#[inline(always)]
pub(super) unsafe fn free(object: Object, has_header: bool) {
    // SAFETY: the caller's promise.
    unsafe {
        let distance = if has_header { object.word(DISTANCE).load(Relaxed) } else { 0 };
        if has_header {
            memcheck::note_free(object.address());
        }
        heap::free((object.address() - distance) as *mut _);
    }
}
