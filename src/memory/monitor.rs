//! Recursive locks named by an address. One takes memory only while it is held.

use crate::sys::futex::Event;
use crate::sys::lock::{STRIPES, Striped, stripe_of};
use crate::sys::map::SmallMap;
use crate::sys::thread::{self, Slot, ThreadId, ThreadState};
use std::cell::Cell;

#[derive(PartialEq)]
struct Monitor {
    owner: ThreadId,
    depth: usize,
    has_waiters: bool,
}

/// A stripe's usual entry: entered once by this thread, and wanted by no other.
#[inline(always)]
fn uncontended(key: usize) -> Option<(usize, Monitor)> {
    Some((key, Monitor { owner: thread::current(), depth: 1, has_waiters: false }))
}

/// Changes the stripe of `key` if it holds `old` and nothing else.
#[inline(always)]
fn try_replace(key: usize, old: Option<(usize, Monitor)>, new: Option<(usize, Monitor)>) -> bool {
    MONITORS.try_with(key, |monitors| {
        let Some(entry) = monitors.sole_entry().filter(|entry| **entry == old) else {
            return false;
        };
        *entry = new;
        true
    })
}

static MONITORS: Striped<SmallMap<Monitor>> = Striped::new();
static RELEASED: [Event; STRIPES] = [const { Event::new() }; STRIPES];

/// How many times this thread has entered and not left.
#[derive(Default)]
struct Entered(Cell<usize>);

// SAFETY: no other type names this slot.
unsafe impl ThreadState for Entered {
    const SLOT: Slot = Slot::Monitors;

    /// Not every compiler's `@synchronized` unlocks when `pthread_exit` passes through it.
    fn on_exit(&self) {
        if self.0.get() != 0 {
            release_all(|owner| owner == thread::current());
        }
    }
}

#[inline]
pub fn enter(key: usize) {
    if !try_replace(key, None, uncontended(key)) {
        enter_or_wait(key);
    }
    Entered::with(|entered| entered.0.update(|count| count + 1));
}

#[inline(never)]
fn enter_or_wait(key: usize) {
    let owner = thread::current();
    let try_enter = |monitors: &mut SmallMap<Monitor>| {
        let monitor =
            monitors.get_or_insert_with(key, || Monitor { owner, depth: 0, has_waiters: false });
        if monitor.owner == owner {
            monitor.depth += 1;
            return None;
        }
        monitor.has_waiters = true;
        Some(RELEASED[stripe_of(key)].ticket())
    };
    while let Some(ticket) = MONITORS.with(key, try_enter) {
        RELEASED[stripe_of(key)].wait(ticket);
    }
}

/// Fails if this thread does not hold the lock.
#[inline]
pub fn exit(key: usize) -> bool {
    let was_held = try_replace(key, uncontended(key), None) || exit_and_wake(key);
    if was_held {
        Entered::with(|entered| entered.0.update(|count| count.saturating_sub(1)));
    }
    was_held
}

#[inline(never)]
fn exit_and_wake(key: usize) -> bool {
    let wakes = MONITORS.with(key, |monitors| {
        let monitor = monitors.get(key).filter(|monitor| monitor.owner == thread::current())?;
        monitor.depth -= 1;
        Some(monitor.depth == 0 && monitors.remove(key)?.has_waiters)
    });
    if wakes == Some(true) {
        RELEASED[stripe_of(key)].wake_all();
    }
    wakes.is_some()
}

pub(super) fn release_all(is_gone: impl Fn(ThreadId) -> bool) {
    MONITORS.for_each(|monitors| {
        monitors.retain(|key, monitor| {
            if is_gone(monitor.owner) && monitor.has_waiters {
                RELEASED[stripe_of(key)].wake_all();
            }
            !is_gone(monitor.owner)
        });
    });
}
