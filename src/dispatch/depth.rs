//! Notices forwarding that never ends, before it overflows the stack.
//!
//! The count of nested forwards only decides when to look at the stack. It is raised and lowered,
//! never saved and restored, so coroutines and signal handlers may interleave in any order.

use crate::sys::Finally;
use crate::sys::thread::{self, ThreadState};
use std::cell::Cell;

/// Shallower forwarding is never refused, and never asks libc where the stack is.
const CHECKED_DEPTH: usize = 16;
/// Deep forwarding is refused with this much stack left, or a quarter of a small stack.
const STACK_RESERVE: usize = 128 << 10;

#[derive(Default)]
struct Forwarding {
    depth: Cell<usize>,
    /// The lowest address of this thread's stack and the size of its reserve, once known.
    reserve: Cell<Option<(usize, usize)>>,
}

// SAFETY: no other type names this slot.
unsafe impl ThreadState for Forwarding {
    const SLOT: thread::Slot = thread::Slot::Dispatch;
}

impl Forwarding {
    /// A coroutine's stack is never found to be, as its bounds are unknown.
    fn is_stack_nearly_full(&self) -> bool {
        let here = 0_u8;
        let (bottom, size) = self.reserve.get().unwrap_or_else(|| {
            let stack = thread::stack_bounds().unwrap_or_default();
            (stack.start, STACK_RESERVE.min(stack.len() / 4))
        });
        self.reserve.set(Some((bottom, size)));
        (&raw const here).addr().wrapping_sub(bottom) < size
    }
}

/// Counts a forwarded message until the result is dropped. Fails if there are too many.
pub(super) fn enter() -> Option<Finally<impl FnMut()>> {
    let is_too_deep = Forwarding::with(|state| {
        state.depth.set(state.depth.get() + 1);
        state.depth.get() >= CHECKED_DEPTH && state.is_stack_nearly_full()
    });
    // A coroutine may have moved to another thread since it entered.
    let leave = || Forwarding::with(|state| state.depth.set(state.depth.get().saturating_sub(1)));
    Some(Finally(leave)).filter(|_| !is_too_deep)
}
