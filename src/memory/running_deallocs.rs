//! The Foundation's objects whose `-dealloc` this thread is running.
//!
//! A `-dealloc` may keep its object for reuse, and the runtime may not touch the object afterwards
//! to find out. So the deallocating mark in a Foundation's header counts only while the object is
//! listed here.

use super::pool_stack::Stack;
use crate::dispatch::send;
use crate::model::Object;
use crate::sys::Finally;
use crate::sys::thread::{Slot, ThreadState};

#[derive(Default)]
struct Running(Stack);

// SAFETY: no other type names this slot.
unsafe impl ThreadState for Running {
    const SLOT: Slot = Slot::Deallocs;
}

#[inline(never)]
pub(super) fn send_dealloc(object: Object) {
    let running = &Running::current().0;
    if !running.try_push(object.address()) {
        running.push(object.address());
    }
    let _leave = Finally(
        #[inline(always)]
        || _ = running.pop_above(0),
    );
    send::dealloc(object);
}

#[cold]
pub(super) fn include(object: Object) -> bool {
    Running::current().0.values().any(|address| address == object.address())
}
