//! A reference count that a Foundation keeps in its own header, once the runtime counts for it.
//!
//! The count is the number of references beyond the first. The Foundation's own functions still
//! read and change it, so it has no room for marks; those go in a byte of the header's padding.
//! A last release makes the count negative until the weak references have been zeroed, which is
//! what stops a weak load. It is zero again by `-dealloc`, as the Foundation would have left it.

use super::count_word::Release;
use crate::sys::atomic::{AtomicI32, AtomicU8, Ordering::*, ReplaceIf};

const WEAKLY_REFERENCED: u8 = 1;
const DEALLOCATING: u8 = 2;
/// The program sends `-dealloc` itself, so the runtime cannot know when that ends.
const DEALLOCATED_BY_CALLER: u8 = 4;
/// Every bit that the runtime may set in the byte of marks.
pub const ALL_MARKS: u8 = WEAKLY_REFERENCED | DEALLOCATING | DEALLOCATED_BY_CALLER;

#[derive(Clone, Copy)]
pub struct FoundationCount<'a> {
    pub extra: &'a AtomicI32,
    pub marks: &'a AtomicU8,
}

impl FoundationCount<'_> {
    /// Makes one attempt at a retain. It fails during a last release, and at the limit.
    #[inline(always)]
    pub fn try_add(self) -> bool {
        let extra = self.extra.load(Relaxed);
        (0..i32::MAX).contains(&extra) && self.extra.replace_if(extra, extra + 1, Relaxed)
    }

    /// Fails during a last release, and at the limit.
    pub fn retain(self) -> bool {
        while (0..i32::MAX).contains(&self.extra.load(Relaxed)) {
            if self.try_add() {
                return true;
            }
        }
        false
    }

    /// Makes one attempt at a release that is not the last.
    #[inline(always)]
    pub fn try_subtract(self) -> bool {
        let extra = self.extra.load(Relaxed);
        extra > 0 && self.extra.replace_if(extra, extra - 1, Release)
    }

    /// Fails unless this is the last release, and there is no weak reference to zero. No other
    /// thread can then reach the object.
    #[inline(always)]
    pub fn try_last_release(self) -> bool {
        let is_last = self.extra.load(Acquire) == 0 && !self.is_weakly_referenced();
        is_last.then(|| self.marks.store(DEALLOCATING, Relaxed)).is_some()
    }

    /// After a last release the caller zeroes any weak references, then calls `finish_release`.
    /// A `-dealloc` may keep its object for reuse, so there can be more than one last release.
    #[inline(always)]
    pub fn release(self) -> Release {
        loop {
            match self.extra.load(Acquire) {
                ..0 => return Release::Unbalanced,
                0 if self.try_last_release() => return Release::Last { weakly_referenced: false },
                0 if self.is_weakly_referenced() && self.extra.replace_if(0, -1, Acquire) => {
                    return Release::Last { weakly_referenced: true };
                }
                _ if self.try_subtract() => return Release::Survives,
                _ => {}
            }
        }
    }

    #[inline(always)]
    pub fn finish_release(self) {
        self.marks.store(DEALLOCATING, Relaxed);
        self.extra.store(0, Relaxed);
    }

    pub fn leave_dealloc_to_caller(self) {
        self.marks.store(DEALLOCATING | DEALLOCATED_BY_CALLER, Relaxed);
    }

    pub fn is_dealloc_left_to_caller(self) -> bool {
        self.marks.load(Relaxed) & DEALLOCATED_BY_CALLER != 0
    }

    pub fn count(self) -> usize {
        self.extra.load(Relaxed).max(0) as usize + 1
    }

    /// This stays true of an object that its `-dealloc` has kept for reuse.
    #[inline(always)]
    pub fn is_dying(self) -> bool {
        self.marks.load(Relaxed) & DEALLOCATING != 0
    }

    #[inline(always)]
    pub fn is_weakly_referenced(self) -> bool {
        self.marks.load(Relaxed) & WEAKLY_REFERENCED != 0
    }

    /// The caller has a strong reference, whose release publishes the mark to whichever thread
    /// makes the last one.
    #[inline]
    pub fn mark_weakly_referenced(self) {
        self.marks.store(WEAKLY_REFERENCED, Relaxed);
    }
}
