//! What a thread records about exceptions between their throw and the end of their handler.
//!
//! A thread may run several stacks, as coroutines or signal handlers, so handlers need not end in
//! the reverse order of their start. Each record therefore names its exception or its frame.

use super::unwind::{Frame, Header};
use crate::model::Class;
use crate::sys::thread::{Slot, ThreadState};
use std::cell::Cell;
use std::sync::atomic::{Ordering::SeqCst, compiler_fence};

/// Who deletes an exception when its handler ends.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Runtime,
    Cxx,
    /// It is in flight again, or an object that stands for it has taken it over.
    Nobody,
}

/// A `@catch` or `@finally` block that is running.
#[derive(Clone, Copy)]
pub struct Catch {
    pub header: Header,
    pub owner: Owner,
    /// Finding the frame is slow, so a block that starts while no other is running goes without.
    pub frame: Option<Frame>,
}

/// A function from `objc_addExceptionHandler`.
pub struct Callback {
    pub token: usize,
    pub call: Box<dyn FnOnce()>,
    /// The caught types and frame of each `@try` block that was running when it was added.
    pub try_blocks: Vec<(Vec<usize>, Frame)>,
}

#[derive(Default)]
pub struct Records {
    /// Oldest first.
    pub catches: Vec<Catch>,
    /// Foreign exceptions whose handler is about to run, with the class that it expects.
    pub to_box: Vec<(Header, Class)>,
    /// Oldest first.
    pub callbacks: Vec<Callback>,
}

#[derive(Default)]
struct State(Cell<Option<Box<Records>>>);

// SAFETY: no other type names this slot.
unsafe impl ThreadState for State {
    const SLOT: Slot = Slot::Catches;
}

/// Gives `action` this thread's records. They are taken from their place meanwhile, so a signal
/// handler that interrupts it starts with empty ones. `action` must not call user code.
#[inline]
pub fn with<R>(action: impl FnOnce(&mut Records) -> R) -> R {
    State::with(|state| {
        let mut records = state.0.take().unwrap_or_default();
        compiler_fence(SeqCst);
        let result = action(&mut records);
        compiler_fence(SeqCst);
        state.0.set(Some(records));
        result
    })
}
