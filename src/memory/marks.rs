//! Which side tables may hold something of an object that has no count word to say so.
//!
//! Such objects share their marks with the rest of their stripe. A table sets its mark under the
//! stripe's lock, and clears it there once the stripe is empty. So most deaths consult no table.

pub use super::count_word::{HAS_ASSOCIATIONS, HAS_SIDE_COUNT, WEAKLY_REFERENCED};
use super::foreign;
use crate::sys::lock::{STRIPES, stripe_of};
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

static SHARED: [AtomicU8; STRIPES] = [const { AtomicU8::new(0) }; STRIPES];

#[inline(always)]
pub fn shared(address: usize) -> usize {
    SHARED[stripe_of(address)].load(Relaxed).into()
}

#[inline]
pub fn set_shared(address: usize, mark: usize, is_set: bool) {
    if (shared(address) & mark != 0) != is_set {
        foreign::heed_class_changes();
        SHARED[stripe_of(address)].fetch_xor(mark as u8, Relaxed);
    }
}
