//! The word that holds an object's reference count, in its isa or in a header.
//!
//! The top bits count the references beyond the first. When they fill up, half of them move to a
//! side count, under that count's lock, and come back when the word runs out. So a count never
//! wraps, and the usual case is one compare-and-swap.

use crate::sys::atomic::{AtomicUsize, Ordering::*};

/// The object has entries in the table of weak references, or in that of associations.
pub const WEAKLY_REFERENCED: usize = 2;
pub const HAS_ASSOCIATIONS: usize = 4;
const DEALLOCATING: usize = 1 << 48;
const SPILLED: usize = 1 << 49;
/// The model checker is given a count that overflows at once.
const ONE: usize = if cfg!(loom) { 1 << 62 } else { 1 << 50 };
const HALF: usize = (1 << 63) / ONE;

/// The object's side count.
pub trait Spill {
    fn with<R>(&self, action: impl FnOnce(&mut usize) -> R) -> R;
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Release {
    Survives,
    /// No weak reference can be made from now on; says whether any has to be cleared.
    Last {
        weakly_referenced: bool,
    },
    /// The object was dying already, and had no reference to give up.
    Unbalanced,
}

#[derive(Clone, Copy)]
pub struct CountWord<'a>(pub &'a AtomicUsize);

impl CountWord<'_> {
    #[inline(always)]
    pub fn peek(self) -> usize {
        self.0.load(Relaxed)
    }

    /// One attempt at a retain that does not overflow, from a value that the word has had.
    #[inline(always)]
    pub fn try_add(self, word: usize) -> bool {
        word.checked_add(ONE)
            .is_some_and(|more| self.0.compare_exchange_weak(word, more, Relaxed, Relaxed).is_ok())
    }

    /// Like `try_add`, but fails once the last reference has gone.
    #[inline(always)]
    pub fn try_add_unless_dying(self, word: usize) -> bool {
        word & DEALLOCATING == 0 && self.try_add(word)
    }

    /// Like `try_add`, for a release that leaves the word a reference to count.
    #[inline(always)]
    pub fn try_subtract(self, word: usize) -> bool {
        word.checked_sub(ONE)
            .is_some_and(|less| self.0.compare_exchange_weak(word, less, Release, Relaxed).is_ok())
    }

    /// With `unless_dying`, fails once the last reference has gone.
    #[inline(always)]
    pub fn retain(self, unless_dying: bool, spill: &impl Spill) -> bool {
        let mut word = self.0.load(Relaxed);
        loop {
            if unless_dying && word & DEALLOCATING != 0 {
                return false;
            }
            let changed = match word.checked_add(ONE) {
                Some(more) => self.0.compare_exchange_weak(word, more, Relaxed, Relaxed),
                None => self.spill_and_retain(word, spill),
            };
            match changed {
                Ok(_) => return true,
                Err(now) => word = now,
            }
        }
    }

    #[cold]
    fn spill_and_retain(self, word: usize, spill: &impl Spill) -> Result<usize, usize> {
        spill.with(|side| {
            let less = (word - (HALF - 1) * ONE) | SPILLED;
            self.0.compare_exchange(word, less, Relaxed, Relaxed).inspect(|_| *side += HALF)
        })
    }

    #[inline(always)]
    pub fn release(self, spill: &impl Spill) -> Release {
        let mut word = self.0.load(Relaxed);
        loop {
            let changed = if word >= ONE {
                self.0
                    .compare_exchange_weak(word, word - ONE, Release, Relaxed)
                    .map(|_| Release::Survives)
            } else if word & SPILLED != 0 {
                self.borrow_and_release(word, spill).map(|_| Release::Survives)
            } else if word & DEALLOCATING != 0 {
                return Release::Unbalanced;
            } else {
                let last = Release::Last { weakly_referenced: word & WEAKLY_REFERENCED != 0 };
                let dying = word & !WEAKLY_REFERENCED | DEALLOCATING;
                self.0.compare_exchange_weak(word, dying, AcqRel, Relaxed).map(|_| last)
            };
            match changed {
                Ok(outcome) => return outcome,
                Err(now) => word = now,
            }
        }
    }

    #[cold]
    fn borrow_and_release(self, word: usize, spill: &impl Spill) -> Result<usize, usize> {
        spill.with(|side| {
            let more = (word + (HALF - 1) * ONE) & if *side == HALF { !SPILLED } else { !0 };
            self.0.compare_exchange(word, more, Release, Relaxed).inspect(|_| *side -= HALF)
        })
    }

    pub fn count(self, spill: &impl Spill) -> usize {
        match self.0.load(Relaxed) {
            word if word & SPILLED == 0 => word / ONE + 1,
            _ => spill.with(|side| self.0.load(Relaxed) / ONE + 1 + *side),
        }
    }

    pub fn is_dying(self) -> bool {
        self.0.load(Relaxed) & DEALLOCATING != 0
    }

    /// Fails if the object is dying. Called under the lock of the object's weak entry, so that a
    /// last release which sees the mark also finds the entry.
    pub fn mark_weakly_referenced(self) -> bool {
        let mark = |word| {
            (word & (DEALLOCATING | WEAKLY_REFERENCED) == 0).then_some(word | WEAKLY_REFERENCED)
        };
        let (Ok(word) | Err(word)) = self.0.fetch_update(Relaxed, Relaxed, mark);
        word & DEALLOCATING == 0
    }

    pub fn mark_associations(self) {
        if self.marks() & HAS_ASSOCIATIONS == 0 {
            self.0.fetch_or(HAS_ASSOCIATIONS, Relaxed);
        }
    }

    /// The tables in which the object may have entries.
    #[inline]
    pub fn marks(self) -> usize {
        let word = self.0.load(Relaxed);
        word & (WEAKLY_REFERENCED | HAS_ASSOCIATIONS)
            | if word & SPILLED != 0 { HAS_SIDE_COUNT } else { 0 }
    }
}

/// A mark that is not a bit of the word.
pub const HAS_SIDE_COUNT: usize = 1;
