//! 32-bit ARM. The runtime is ARM code. Its callers may be Thumb code, whose addresses are odd.

pub use super::exclusive::*;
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

/// Whether the compiler has marked a call's result as going straight to one of `functions`.
///
/// # Safety
/// `address` is where that call returns to.
#[inline]
pub unsafe fn passes_result_to(address: usize, _functions: [usize; 2]) -> bool {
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

/// The stack's next return address, for each frame that a backtrace visits.
///
/// C has no unwind tables here by default, and a backtrace ends before it visits a frame that
/// lacks them. So this looks one frame ahead.
///
/// # Safety
/// A backtrace is visiting the frame.
pub unsafe fn next_return_address(context: *mut c_void) -> usize {
    // SAFETY: the caller's promise.
    unsafe { callers_register(context, PC) & !THUMB_BIT }
}

/// A register of the visited frame's caller, found by unwinding the frame and then undoing that.
///
/// # Safety
/// The unwinder is visiting the frame, and its `CONTROL_BLOCK` register is set.
#[inline(never)]
pub unsafe fn callers_register(context: *mut c_void, register: usize) -> usize {
    type Personality = unsafe extern "C" fn(c_int, *const usize, *mut c_void) -> c_int;
    /// libgcc keeps the frame's personality routine in this word of its control block.
    const PERSONALITY_WORD: usize = 4;
    const ONLY_UNWIND: c_int = 8;
    // SAFETY: this is the call that a backtrace makes, and all registers are put back.
    unsafe {
        let before: [usize; 16] = std::array::from_fn(|index| unwound_register(context, index));
        let block = before[CONTROL_BLOCK] as *const usize;
        block.add(PERSONALITY_WORD).cast::<Personality>().read()(ONLY_UNWIND, block, context);
        let found = unwound_register(context, register);
        for (register, value) in before.into_iter().enumerate() {
            set_unwound_register(context, register, value);
        }
        // libgcc unwinds VFP registers in the CPU itself. Naming them has this function save them.
        asm!("", out("d8") _, out("d9") _, out("d10") _, out("d11") _,
            out("d12") _, out("d13") _, out("d14") _, out("d15") _);
        found
    }
}

/// While a frame is being visited, libgcc keeps the address of its control block in r12.
pub const CONTROL_BLOCK: usize = 12;
pub const SP: usize = 13;
pub const PC: usize = 15;

// The zeros in calls of these ask for a core register as 32 bits, which cannot fail.
unsafe extern "C" {
    fn _Unwind_VRS_Get(context: *mut c_void, _: c_int, _: usize, _: c_int, _: &mut usize) -> c_int;
    fn _Unwind_VRS_Set(context: *mut c_void, _: c_int, _: usize, _: c_int, _: &usize) -> c_int;
}

/// # Safety
/// The unwinder is visiting the frame.
pub unsafe fn unwound_register(context: *mut c_void, register: usize) -> usize {
    let mut value = 0;
    // SAFETY: the caller's promise.
    unsafe { _Unwind_VRS_Get(context, 0, register, 0, &mut value) };
    value
}

/// # Safety
/// The unwinder is visiting the frame. It, or the code that it resumes, expects that value there.
pub unsafe fn set_unwound_register(context: *mut c_void, register: usize, value: usize) {
    // SAFETY: the caller's promise.
    unsafe { _Unwind_VRS_Set(context, 0, register, 0, &value) };
}

/// Makes a client request of Valgrind. On a real CPU the instructions do nothing, and this
/// returns zero.
pub fn ask_valgrind(request: &[usize; 6]) -> usize {
    let mut answer = 0;
    // SAFETY: the rotations add up to whole turns, and Valgrind only reads the request.
    unsafe {
        asm!("ror r12, r12, 3", "ror r12, r12, 13", "ror r12, r12, 29", "ror r12, r12, 19",
            "orr r10, r10, r10",
            in("r4") request, inout("r3") answer, options(nostack));
    }
    answer
}
