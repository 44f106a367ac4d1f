//! The three pool switches. The runtime's own pools and a Foundation's both report here.

use crate::model::Object;
use crate::sys::options::Switch;
use std::cell::Cell;

thread_local! {
    /// The most objects that this thread's pools have had at once.
    static PEAK: Cell<usize> = const { Cell::new(0) };
}

#[inline]
pub fn are_watched() -> bool {
    use Switch::{DebugMissingPools, DebugPoolAllocation, PrintPoolHighwater};
    Switch::any_is_on(
        const { Switch::set(&[DebugMissingPools, DebugPoolAllocation, PrintPoolHighwater]) },
    )
}

/// `object` is being autoreleased on a thread that has no pool.
#[inline]
pub fn note_missing_pool(object: Object) {
    log_if!(DebugMissingPools, "{object} was autoreleased with no pool in place");
}

/// A pool is being popped that is not the thread's innermost.
#[inline]
pub fn note_early_pop() {
    log_if!(DebugPoolAllocation, "an autorelease pool was popped before the pools within it");
}

/// A pool is being popped, and all of the thread's pools together have `count` objects.
#[inline]
pub fn note_pooled(count: usize) {
    if Switch::PrintPoolHighwater.is_on() && count > PEAK.get() {
        PEAK.set(count);
        log_if!(PrintPoolHighwater, "a new peak of {count} autoreleased objects");
    }
}
