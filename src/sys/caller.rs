//! Finds the code that called into the runtime, by asking the unwinder.
//!
//! This is slow, but needs no help from the function that was called, so a process that never
//! asks pays nothing.

use std::ffi::{c_int, c_void};
use std::ops::Range;

type Visitor = extern "C" fn(*mut c_void, &mut Search) -> c_int;

unsafe extern "C" {
    safe fn _Unwind_Backtrace(visit: Visitor, search: &mut Search) -> c_int;
}

#[repr(C)]
struct Search {
    skipped: [usize; 2],
    found: usize,
}

/// The innermost return address on this thread's stack that lies outside `runtime`.
pub fn first_outside(runtime: Range<usize>) -> usize {
    extern "C" fn visit(frame: *mut c_void, search: &mut Search) -> c_int {
        const GO_ON: c_int = 0;
        const STOP: c_int = 4;
        // SAFETY: the unwinder passes the frame that it is visiting.
        search.found = unsafe { super::cpu::unwound_address(frame) };
        if (search.skipped[0]..search.skipped[1]).contains(&search.found) { GO_ON } else { STOP }
    }
    let mut search = Search { skipped: [runtime.start, runtime.end], found: 0 };
    _Unwind_Backtrace(visit, &mut search);
    search.found
}
