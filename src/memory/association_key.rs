//! Makes all the selectors of one name the same association key.
//!
//! Programs key a getter by `_cmd` and its setter by `@selector(...)`. Under the GNU ABIs those
//! can be two addresses. Telling a selector from any other key takes a lock, so recent answers are
//! remembered in a table that is read with none.

use crate::abi::SelectorRecord;
use crate::model::{Registry, Sel};
use crate::sys::lock::{STRIPES, stripe_of};
use std::sync::atomic::{AtomicUsize, Ordering::*};

/// Each is a key, with `IS_SELECTOR` added if it is one.
static RECENT: [AtomicUsize; STRIPES] = [const { AtomicUsize::new(0) }; STRIPES];
const IS_SELECTOR: usize = 1;

/// The key under which a value is stored.
#[inline(always)]
pub fn canonical(key: usize) -> usize {
    if RECENT[stripe_of(key)].load(Acquire) == key & !IS_SELECTOR { key } else { look_up(key) }
}

#[inline(never)]
fn look_up(key: usize) -> usize {
    if !key.is_multiple_of(align_of::<SelectorRecord>()) {
        return key;
    }
    let recent = &RECENT[stripe_of(key)];
    if recent.load(Acquire) != key | IS_SELECTOR {
        let is_selector = Registry::lock().has_selector_at(key);
        recent.store(key | usize::from(is_selector), Release);
        if !is_selector {
            return key;
        }
    }
    // SAFETY: a selector's record lies there, and those are never freed.
    Sel(unsafe { &*(key as *const SelectorRecord) }).name().selector().address()
}
