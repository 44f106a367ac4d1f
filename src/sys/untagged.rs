//! Memory whose address fits in `word::ADDRESS_BITS`, so that it can share a word with flags.
//!
//! Under MTE or HWASan, `malloc` puts a tag in an address's top byte, and the address is of no use
//! without it. Such a block is exchanged for a mapping of its own, which has no tag. The two kinds
//! are told apart by where in a page they start.

use super::{cpu, heap, word};
use std::ptr::{self, NonNull};

pub const ALIGNMENT: usize = 16;
const SMALLEST_PAGE: usize = 4096;
/// A mapping starts with its length, and the block follows at this offset.
const OFFSET_IN_MAPPING: usize = ALIGNMENT;

fn is_mapping(address: usize) -> bool {
    cpu::HAS_ADDRESS_TAGS && address % SMALLEST_PAGE == OFFSET_IN_MAPPING
}

/// Uninitialized memory, aligned to `ALIGNMENT`.
#[inline]
pub fn try_allocate(size: usize) -> Option<NonNull<u8>> {
    let memory = heap::try_allocate(size, ALIGNMENT)?;
    let address = memory.addr().get();
    if !cpu::HAS_ADDRESS_TAGS || (address & word::SPARE_BITS == 0 && !is_mapping(address)) {
        return Some(memory);
    }
    // SAFETY: the block is new, and nothing else has seen it.
    unsafe { heap::free(memory.as_ptr().cast()) };
    map(size.checked_add(OFFSET_IN_MAPPING)?)
}

#[cold]
fn map(length: usize) -> Option<NonNull<u8>> {
    let (access, kind) =
        (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
    // SAFETY: the mapping is new, and long enough for its length and the block.
    unsafe {
        let mapping = libc::mmap(ptr::null_mut(), length, access, kind, -1, 0);
        let mapping = NonNull::new(mapping).filter(|_| mapping != libc::MAP_FAILED)?;
        mapping.cast::<usize>().write(length);
        Some(mapping.cast::<u8>().add(OFFSET_IN_MAPPING))
    }
}

/// # Safety
/// `memory` came from `try_allocate` and is not used again.
#[inline]
pub unsafe fn free(memory: *mut u8) {
    // SAFETY: the caller's promise. `map` wrote a mapping's length at its start.
    unsafe {
        if is_mapping(memory.addr()) {
            let mapping = memory.sub(OFFSET_IN_MAPPING);
            libc::munmap(mapping.cast(), mapping.cast::<usize>().read());
        } else {
            heap::free(memory.cast());
        }
    }
}
