//! Counts that are kept in a table: what has overflowed from count words, and the whole counts of
//! objects that have no such word.

use super::count_word::{Release, Spill};
use super::marks::{self, HAS_SIDE_COUNT, WEAKLY_REFERENCED};
use crate::model::Object;
use crate::sys::lock::{Rank, Striped};
use crate::sys::map::SmallMap;
use crate::sys::word::TOP_BIT;

/// An object that is not in the table has a side count of zero.
static COUNTS: Striped<SmallMap<usize>, { Rank::Counts as usize }> = Striped::new();

/// A whole count is the number of references beyond the first, and this bit.
const DEALLOCATING: usize = TOP_BIT;

#[derive(Clone, Copy)]
pub struct SideCount(pub Object);

impl Spill for SideCount {
    fn with<R>(&self, action: impl FnOnce(&mut usize) -> R) -> R {
        let (mut action, mut result) = (Some(action), None);
        self.change(&mut |count| result = action.take().map(|action| action(count)));
        result.expect("the action has run")
    }
}

impl SideCount {
    #[inline(never)]
    fn change(self, action: &mut dyn FnMut(&mut usize)) {
        let address = self.0.address();
        COUNTS.with(address, |counts| {
            let count = counts.get_or_insert_with(address, || 0);
            action(count);
            if *count == 0 {
                counts.remove(address);
            }
            marks::set_shared(address, HAS_SIDE_COUNT, !counts.is_empty());
        });
    }

    pub fn forget(self) {
        self.with(|count| *count = 0);
    }

    /// With `unless_dying`, fails once the last reference has gone.
    pub fn retain(self, unless_dying: bool) -> bool {
        self.with(|count| {
            let is_allowed = !unless_dying || *count & DEALLOCATING == 0;
            *count += usize::from(is_allowed);
            is_allowed
        })
    }

    #[inline(never)]
    pub fn release(self) -> Release {
        let before = self.with(|count| {
            let after = if *count & !DEALLOCATING == 0 { DEALLOCATING } else { *count - 1 };
            std::mem::replace(count, after)
        });
        let weakly_referenced = marks::shared(self.0.address()) & WEAKLY_REFERENCED != 0;
        match before {
            0 => Release::Last { weakly_referenced },
            DEALLOCATING => Release::Unbalanced,
            _ => Release::Survives,
        }
    }

    pub fn count(self) -> usize {
        self.with(|count| (*count & !DEALLOCATING) + 1)
    }

    pub fn is_dying(self) -> bool {
        marks::shared(self.0.address()) & HAS_SIDE_COUNT != 0
            && self.with(|count| *count & DEALLOCATING != 0)
    }
}
