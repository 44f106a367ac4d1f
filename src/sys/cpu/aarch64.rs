//! 64-bit ARM.

pub use super::exclusive::*;
use std::arch::asm;
use std::ffi::c_void;

/// A result buffer travels in x8, so it displaces no argument.
pub const HAS_STRET: bool = false;

/// Whether an allocator may put a tag in an address's top byte.
pub const HAS_ADDRESS_TAGS: bool = true;

/// The distances between two return addresses that have only the ARC marker and a call between them.
pub const HANDSHAKE_DISTANCES: [usize; 2] = [8; 2];

/// Prepares what the assembly needs to know about this processor, which is nothing.
pub fn detect_features() {}

#[inline]
pub fn thread_pointer() -> usize {
    let pointer;
    // SAFETY: this reads the thread pointer and nothing else.
    unsafe {
        asm!("mrs {}, tpidr_el0", out(reg) pointer, options(pure, nomem, nostack, preserves_flags));
    }
    pointer
}

/// Whether the compiler has marked a call's result as going straight to one of `functions`.
///
/// # Safety
/// `address` is where that call returns to.
#[inline]
pub unsafe fn passes_result_to(address: usize, _functions: [usize; 2]) -> bool {
    const MOV_X29_X29: u32 = 0xaa1d_03fd;
    // SAFETY: an instruction follows every call that returns.
    unsafe { (address as *const u32).read() == MOV_X29_X29 }
}

unsafe extern "C" {
    /// The stack's next return address, for each frame that a backtrace visits.
    #[link_name = "_Unwind_GetIP"]
    pub fn next_return_address(context: *mut c_void) -> usize;
}

/// Makes a client request of Valgrind. On a real CPU the instructions do nothing, and this
/// returns zero.
pub fn ask_valgrind(request: &[usize; 6]) -> usize {
    let mut answer = 0;
    // SAFETY: the rotations add up to whole turns, and Valgrind only reads the request.
    unsafe {
        asm!("ror x12, x12, 3", "ror x12, x12, 13", "ror x12, x12, 51", "ror x12, x12, 61",
            "orr x10, x10, x10",
            in("x4") request, inout("x3") answer, options(nostack));
    }
    answer
}
