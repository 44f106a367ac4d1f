//! Zeroed memory that is never freed, taken straight from the kernel. It holds the tables of names
//! and the caches of compiled classes.
//!
//! A cache may grow at any send. Asking `malloc` for a kilobyte then makes glibc merge every small
//! block that the program has freed, which can cost more than all of the program's cache misses.

use super::heap;
use super::lock::{Locked, Rank};
use std::ops::Range;
use std::ptr::{self, NonNull};

/// Pages cost no memory until they are used.
const MAPPING_SIZE: usize = 256 << 10;
const ALIGNMENT: usize = 16;

/// The addresses that have yet to be handed out.
static UNUSED: Locked<Range<usize>> = Locked::new(Rank::Interned, 0..0);

pub fn allocate(size: usize) -> NonNull<u8> {
    let (size, mut unused) = (size.next_multiple_of(ALIGNMENT), UNUSED.lock());
    if unused.len() < size {
        match map(size.max(MAPPING_SIZE)) {
            Some(mapping) => *unused = mapping,
            None => return from_heap(size),
        }
    }
    unused.start += size;
    NonNull::new((unused.start - size) as *mut u8).expect("nothing is mapped at zero")
}

#[cold]
fn from_heap(size: usize) -> NonNull<u8> {
    let memory = heap::try_allocate(size, ALIGNMENT).unwrap_or_else(|| heap::from_reserve(size));
    // SAFETY: the block is new, and that long.
    unsafe { memory.write_bytes(0, size) };
    memory
}

#[cold]
fn map(size: usize) -> Option<Range<usize>> {
    let access = libc::PROT_READ | libc::PROT_WRITE;
    let kind = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
    // SAFETY: a new anonymous mapping disturbs nothing.
    let start = unsafe { libc::mmap(ptr::null_mut(), size, access, kind, -1, 0) };
    (start != libc::MAP_FAILED).then(|| start.expose_provenance()..start.addr() + size)
}
