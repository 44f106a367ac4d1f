//! Tells Valgrind's memcheck of an object that lies inside a larger block from `malloc`.
//!
//! Programs point to the object and not to its header, so memcheck would otherwise report every
//! live one as possibly lost.

use super::cpu;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

const MALLOCLIKE_BLOCK: usize = 0x1301;
const FREELIKE_BLOCK: usize = 0x1302;
/// Only memcheck answers this request; Valgrind's other tools ignore it.
const MAKE_MEM_DEFINED: usize = 0x4d43_0002;

static IS_PRESENT: AtomicBool = AtomicBool::new(false);

#[cold]
#[inline(never)]
extern "C" fn request(code: usize, address: usize, size: usize) -> usize {
    cpu::ask_valgrind(&[code, address, size, 0, 0, 0])
}

pub(super) fn detect() {
    IS_PRESENT.store(request(MAKE_MEM_DEFINED, 0, 0) != 0, Relaxed);
}

#[inline(always)]
pub fn note_allocation(address: usize, size: usize) {
    if IS_PRESENT.load(Relaxed) {
        request(MALLOCLIKE_BLOCK, address, size);
    }
}

#[inline(always)]
pub fn note_free(address: usize) {
    if IS_PRESENT.load(Relaxed) {
        request(FREELIKE_BLOCK, address, 0);
    }
}
