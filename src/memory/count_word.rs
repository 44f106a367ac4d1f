//! The word in which the runtime keeps an object's reference count: its isa, or a header.
//!
//! The high bits count the references beyond the first. When they fill up, half of them move to a
//! side count, under that count's lock, and come back when the word runs out. So a count never
//! wraps, and the usual case is one compare-and-swap. The top bit is always clear, so that a sum's
//! sign shows when it is out of range.

use crate::sys::atomic::{AtomicUsize, Ordering, Ordering::*, ReplaceIf};
use crate::sys::layout::{COUNT_BIT, DEALLOCATING_BIT};
use crate::sys::word::{ADDRESS_BITS, ISA_HAS_ROOM, TOP_BIT};

/// A mark says that a side table may hold something of the object's. The last is not a bit of
/// the word, where `SPILLED` stands for it.
pub const WEAKLY_REFERENCED: usize = 2;
pub const HAS_ASSOCIATIONS: usize = 4;
pub const HAS_SIDE_COUNT: usize = 1;

/// The other fields lie above the class and `packed_isa::PLAIN`, if the word can be an isa.
const DEALLOCATING: usize = 1 << DEALLOCATING_BIT;
const _: () = assert!(!ISA_HAS_ROOM || DEALLOCATING_BIT == ADDRESS_BITS as usize + 1);
const SPILLED: usize = DEALLOCATING << 1;
/// One reference. The model checker is given a count that overflows at once.
const ONE: usize = if cfg!(loom) { TOP_BIT >> 2 } else { 1 << COUNT_BIT };
const _: () = assert!(SPILLED < ONE);
const HALF: usize = TOP_BIT / ONE / 2;

/// The object's side count, which `with` reaches under its lock.
pub trait Spill {
    fn with<R>(&self, action: impl FnOnce(&mut usize) -> R) -> R;
}

/// What became of a release.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Release {
    Survives,
    /// No weak reference can be made or loaded from now on. Any that exist must be zeroed.
    Last {
        weakly_referenced: bool,
    },
    /// The object was deallocating already, and had no reference to give up.
    Unbalanced,
}

#[derive(Clone, Copy)]
pub struct CountWord<'a>(pub &'a AtomicUsize);

/// A count word, with what it held a moment ago. Each change is one attempt, which takes no lock.
#[derive(Clone, Copy)]
pub struct Reading<'a>(pub CountWord<'a>, pub usize);

impl Reading<'_> {
    #[inline(always)]
    fn try_change_to(self, new: usize, ordering: Ordering) -> bool {
        new & TOP_BIT == 0 && self.0.0.replace_if(self.1, new, ordering)
    }

    #[inline(always)]
    pub fn try_add(self) -> bool {
        self.try_change_to(self.1.wrapping_add(ONE), Relaxed)
    }

    /// Fails unless the word is left with a reference to count.
    #[inline(always)]
    pub fn try_subtract(self) -> bool {
        self.try_change_to(self.1.wrapping_sub(ONE), Release)
    }

    /// Fails unless this is the last release, and there is no weak reference to zero.
    #[inline(always)]
    pub fn try_last_release(self) -> bool {
        self.1 & (!(DEALLOCATING - 1) | WEAKLY_REFERENCED) == 0
            && self.try_change_to(self.1 | DEALLOCATING, AcqRel)
    }

    #[inline(always)]
    pub fn is_dying(self) -> bool {
        self.1 & DEALLOCATING != 0
    }

    /// Whether any side table may hold something of the object's.
    #[inline(always)]
    pub fn has_marks(self) -> bool {
        self.1 & (WEAKLY_REFERENCED | HAS_ASSOCIATIONS | SPILLED) != 0
    }
}

impl<'a> CountWord<'a> {
    #[inline(always)]
    pub fn read(self) -> Reading<'a> {
        Reading(self, self.0.load(Relaxed))
    }

    /// With `unless_dying`, fails once the last reference has gone.
    pub fn retain(self, unless_dying: bool, spill: &impl Spill) -> bool {
        loop {
            let reading @ Reading(_, word) = self.read();
            if unless_dying && reading.is_dying() {
                return false;
            }
            if reading.try_add() || word >= TOP_BIT - ONE && self.spill_and_retain(word, spill) {
                return true;
            }
        }
    }

    #[cold]
    fn spill_and_retain(self, word: usize, spill: &impl Spill) -> bool {
        spill.with(|side| {
            let is_done = self.0.replace_if(word, (word - (HALF - 1) * ONE) | SPILLED, Relaxed);
            *side += if is_done { HALF } else { 0 };
            is_done
        })
    }

    #[inline(always)]
    pub fn release(self, spill: &impl Spill) -> Release {
        loop {
            let reading @ Reading(_, word) = self.read();
            if word < DEALLOCATING {
                if self.0.replace_if(word, word & !WEAKLY_REFERENCED | DEALLOCATING, AcqRel) {
                    return Release::Last { weakly_referenced: word & WEAKLY_REFERENCED != 0 };
                }
            } else if word < SPILLED {
                return Release::Unbalanced;
            } else if reading.try_subtract() || word < ONE && self.borrow_and_release(word, spill) {
                return Release::Survives;
            }
        }
    }

    #[cold]
    fn borrow_and_release(self, word: usize, spill: &impl Spill) -> bool {
        spill.with(|side| {
            let more = (word + (HALF - 1) * ONE) & if *side == HALF { !SPILLED } else { !0 };
            let is_done = self.0.replace_if(word, more, Release);
            *side -= if is_done { HALF } else { 0 };
            is_done
        })
    }

    pub fn count(self, spill: &impl Spill) -> usize {
        match self.0.load(Relaxed) {
            word if word & SPILLED == 0 => word / ONE + 1,
            _ => spill.with(|side| self.0.load(Relaxed) / ONE + 1 + *side),
        }
    }

    /// Fails if the object is deallocating. The caller holds the lock of the object's weak entry,
    /// so a last release that sees the mark also finds the entry.
    #[inline]
    pub fn mark_weakly_referenced(self) -> bool {
        loop {
            let word = self.0.load(Relaxed);
            if word & (DEALLOCATING | WEAKLY_REFERENCED) != 0
                || self.0.replace_if(word, word | WEAKLY_REFERENCED, Relaxed)
            {
                return word & DEALLOCATING == 0;
            }
        }
    }

    /// Sets a mark, whether or not the object is deallocating.
    #[inline]
    pub fn mark(self, mark: usize) {
        loop {
            let word = self.0.load(Relaxed);
            if word & mark != 0 || self.0.replace_if(word, word | mark, Relaxed) {
                return;
            }
        }
    }

    /// The tables in which the object may have entries.
    #[inline(always)]
    pub fn marks(self) -> usize {
        let word = self.0.load(Relaxed);
        word & (WEAKLY_REFERENCED | HAS_ASSOCIATIONS)
            | if word & SPILLED != 0 { HAS_SIDE_COUNT } else { 0 }
    }
}

#[cfg(all(test, not(loom)))]
mod tests {
    use super::*;
    use std::cell::RefCell;

    impl Spill for RefCell<usize> {
        fn with<R>(&self, action: impl FnOnce(&mut usize) -> R) -> R {
            action(&mut self.borrow_mut())
        }
    }

    /// Stands for the class in an isa, which counting must leave alone.
    const CLASS: usize = if ISA_HAS_ROOM { DEALLOCATING - 8 } else { 0 };

    #[test]
    fn a_full_word_spills_half_and_borrows_it_back() {
        let full = CLASS | (TOP_BIT - ONE);
        let (bits, side) = (AtomicUsize::new(full), RefCell::new(0));
        let word = CountWord(&bits);
        assert!(!word.read().try_add() && word.retain(false, &side));
        assert_eq!((word.count(&side), *side.borrow()), (2 * HALF + 1, HALF));
        assert_eq!(word.marks(), HAS_SIDE_COUNT);

        bits.fetch_and(ONE - 1, Relaxed);
        assert_eq!(word.release(&side), Release::Survives);
        assert_eq!((word.count(&side), *side.borrow(), word.marks()), (HALF, 0, 0));
        assert_eq!(bits.load(Relaxed) % ONE, CLASS);
    }

    #[test]
    fn only_one_release_is_the_last() {
        let (bits, side) = (AtomicUsize::new(CLASS), RefCell::new(0));
        let word = CountWord(&bits);
        assert!(word.mark_weakly_referenced());
        assert_eq!(word.release(&side), Release::Last { weakly_referenced: true });
        assert!(!word.retain(true, &side) && !word.mark_weakly_referenced());
        assert!(word.retain(false, &side));
        assert_eq!(word.release(&side), Release::Survives);
        assert_eq!(word.release(&side), Release::Unbalanced);
    }
}
