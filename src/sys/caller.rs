//! Finds the code that called into the runtime, by asking the unwinder.
//!
//! This is slow, but needs no help from the function that was called, so a process that never
//! asks pays nothing.

use super::cpu;
use std::ffi::{c_int, c_void};
use std::ops::Range;
use std::ptr::NonNull;

type Visitor<'a> = &'a mut dyn FnMut(NonNull<c_void>) -> bool;

/// Gives `visit` the unwinder's context for each frame, from the innermost, until it returns true.
pub fn walk_stack(mut visit: Visitor) {
    unsafe extern "C" {
        fn _Unwind_Backtrace(
            callback: unsafe extern "C" fn(NonNull<c_void>, *mut c_void) -> c_int,
            data: *mut c_void,
        ) -> c_int;
    }
    unsafe extern "C" fn callback(context: NonNull<c_void>, visit: *mut c_void) -> c_int {
        const GO_ON: c_int = 0;
        const STOP: c_int = 4;
        // SAFETY: this is the reference passed below.
        if unsafe { (*visit.cast::<Visitor>())(context) } { STOP } else { GO_ON }
    }
    // SAFETY: the callback's argument outlives the call.
    unsafe { _Unwind_Backtrace(callback, (&raw mut visit).cast()) };
}

/// The innermost return address on this thread's stack that lies outside `runtime`.
pub fn first_outside(runtime: Range<usize>) -> usize {
    let mut found = 0;
    walk_stack(&mut |context| {
        // SAFETY: the unwinder is visiting that frame.
        found = unsafe { cpu::next_return_address(context.as_ptr()) };
        !runtime.contains(&found)
    });
    found
}
