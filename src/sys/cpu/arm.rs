//! 32-bit ARM. The runtime is ARM code. Its callers may be Thumb code, whose addresses are odd.

use std::arch::asm;
use std::ffi::{c_int, c_void};

/// A result buffer travels in r0, before the receiver.
pub const HAS_STRET: bool = true;

/// Whether an allocator may put a tag in an address's top byte.
pub const HAS_ADDRESS_TAGS: bool = false;

/// The distances between two return addresses that have only the ARC marker and a call between
/// them, in ARM code and in Thumb code.
pub const HANDSHAKE_DISTANCES: [usize; 2] = [8, 6];

pub const THUMB_BIT: usize = 1;

/// Prepares what the assembly needs to know about this processor, which is nothing.
pub fn detect_features() {}

#[inline]
pub fn thread_pointer() -> usize {
    let pointer;
    // SAFETY: this reads the thread pointer and nothing else.
    unsafe {
        asm!("mrc p15, 0, {}, c13, c0, 3",
            out(reg) pointer, options(pure, nomem, nostack, preserves_flags));
    }
    pointer
}

/// The distance from the thread pointer to `runtime_thread_slots`.
#[inline]
pub fn thread_slots_offset() -> usize {
    let offset;
    // SAFETY: this reads a GOT entry that the dynamic loader has set. The distance to that entry
    // lies among the instructions, just where pc points during the second load.
    unsafe {
        asm!("ldr {0}, 2f",
            "ldr {0}, [pc, {0}]",
            "b 3f",
            "2: .word runtime_thread_slots(gottpoff)",
            "3:",
            out(reg) offset, options(pure, nomem, nostack, preserves_flags));
    }
    offset
}

/// Whether the compiler has marked a call's result as going straight to one of `functions`.
///
/// # Safety
/// `address` is where that call returns to.
#[inline]
pub unsafe fn passes_result_to(address: usize, _functions: &[usize]) -> bool {
    const ARM_MOV_R7_R7: u32 = 0xe1a0_7007;
    const THUMB_MOV_R7_R7: u16 = 0x463f;
    // SAFETY: an instruction follows every call that returns.
    unsafe {
        match address & THUMB_BIT {
            0 => (address as *const u32).read() == ARM_MOV_R7_R7,
            _ => ((address - THUMB_BIT) as *const u16).read() == THUMB_MOV_R7_R7,
        }
    }
}

/// The return address of a frame that the unwinder is visiting.
///
/// # Safety
/// The unwinder supplied `context`, and is waiting for the callback that it gave it to.
pub unsafe fn unwound_address(context: *mut c_void) -> usize {
    const PC: u32 = 15;
    // SAFETY: the caller's promise.
    unsafe { unwound_register(context, PC) & !THUMB_BIT }
}

/// A core register of a frame that the unwinder is visiting.
///
/// # Safety
/// As for `unwound_address`.
pub unsafe fn unwound_register(context: *mut c_void, register: u32) -> usize {
    unsafe extern "C" {
        fn _Unwind_VRS_Get(
            context: *mut c_void,
            class: c_int,
            register: u32,
            representation: c_int,
            value: &mut usize,
        ) -> c_int;
    }
    let mut value = 0;
    // SAFETY: the caller's promise. The zeros ask for a core register as 32 bits, which cannot fail.
    unsafe { _Unwind_VRS_Get(context, 0, register, 0, &mut value) };
    value
}
