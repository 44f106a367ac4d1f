//! Retaining and releasing: by message if the class has its own methods, else directly.

use super::count_word::{CountWord, Release, Spill};
use super::marks::{self, HAS_SIDE_COUNT, HEADER_WORD, WEAKLY_REFERENCED};
use super::{block, weak};
use crate::dispatch::send;
use crate::model::{Class, Id, Object, PACKED, dialect, flag};
use crate::sys::lock::{Rank, Striped};
use crate::sys::map::SmallMap;
use std::sync::atomic::Ordering::Relaxed;

/// What has overflowed from count words, and the whole counts of objects that have none.
static SIDE_COUNTS: Striped<SmallMap<usize>, { Rank::Counts as usize }> = Striped::new();

struct Side(Object);

/// In a whole count, beside the references beyond the first.
const SIDE_DYING: usize = 1 << 63;

impl Spill for Side {
    fn with<R>(&self, action: impl FnOnce(&mut usize) -> R) -> R {
        let address = self.0.address();
        SIDE_COUNTS.with(address, |counts| {
            let count = counts.get_or_insert_with(address, || 0);
            let result = action(count);
            if *count == 0 {
                counts.remove(address);
            }
            marks::set_shared(address, HAS_SIDE_COUNT, !counts.is_empty());
            result
        })
    }
}

pub(super) fn forget_side_count(object: Object) {
    Side(object).with(|count| *count = 0);
}

/// The count word of an object that needs no message, and its value. The usual case of every
/// operation.
#[inline(always)]
fn plain_word(object: Object) -> Option<(CountWord<'static>, usize)> {
    let isa = object.isa()?;
    let word = isa.load(Relaxed);
    // SAFETY: the word is a live object's isa.
    let flags = unsafe { Class::from_word(word) }?.flags();
    if word & PACKED != 0 {
        return (flags & flag::PLAIN_COUNTING != 0).then_some((CountWord(isa), word));
    }
    let wanted = flag::PLAIN_COUNTING | flag::HEADER;
    (flags & (wanted | flag::IMMORTAL) == wanted).then(|| {
        // SAFETY: the flags say that there is a header.
        let header = CountWord(unsafe { object.word(HEADER_WORD) });
        (header, header.peek())
    })
}

pub fn is_immortal(object: Object) -> bool {
    object.is_tagged() || object.class().has(flag::IMMORTAL)
}

/// Whether the runtime counts the object without running any of the program's code.
#[inline]
pub fn is_plain(object: Object) -> bool {
    object.is_tagged() || object.class().all_flags() & (flag::IMMORTAL | flag::PLAIN_COUNTING) != 0
}

/// Tries to retain with no lock and no message, and says whether it did.
#[inline]
pub(super) fn retain_quickly(object: Object) -> bool {
    plain_word(object).is_some_and(|(word, value)| word.try_add(value))
}

/// Like `retain_quickly`, for an object whose last reference may have gone.
#[inline]
pub(super) fn retain_quickly_unless_dying(object: Object) -> bool {
    plain_word(object).is_some_and(|(word, value)| word.try_add_unless_dying(value))
}

#[inline]
pub fn retain(object: Id) -> Id {
    #[inline(never)]
    fn by_other_means(object: Object) -> Id {
        if !is_plain(object) {
            return send::retain(object);
        }
        if block::is_on_stack(object) && dialect::of_caller().retain_copies_stack_blocks {
            return block::copy(object).into();
        }
        root_retain(object, false);
        Some(object)
    }
    if retain_quickly(object?) { object } else { by_other_means(object?) }
}

#[inline]
pub fn release(object: Id) {
    #[inline(never)]
    fn by_other_means(object: Object) {
        if is_plain(object) { root_release(object) } else { send::release(object) }
    }
    #[inline(never)]
    fn perhaps_last(object: Object, word: CountWord) {
        if release_word(object, word) {
            deallocate(object);
        }
    }
    let Some(object) = object else { return };
    match plain_word(object) {
        Some((word, value)) if word.try_subtract(value) => {}
        Some((word, _)) => perhaps_last(object, word),
        None => by_other_means(object),
    }
}

/// Counts a reference whatever methods the class has. With `unless_dying`, that can fail.
#[inline]
pub fn root_retain(object: Object, unless_dying: bool) -> bool {
    match marks::count_word(object, 0) {
        Some(word) => word.retain(unless_dying, &Side(object)),
        None if is_immortal(object) => true,
        None => Side(object).with(|count| {
            let is_allowed = !unless_dying || *count & SIDE_DYING == 0;
            *count += usize::from(is_allowed);
            is_allowed
        }),
    }
}

#[cold]
fn warn_unbalanced(object: Object) {
    log!("{object} was released once too often while it was being deallocated");
}

/// Says whether this was the last reference, and if so clears the weak ones.
#[inline(always)]
pub(super) fn release_word(object: Object, word: CountWord) -> bool {
    let outcome = word.release(&Side(object));
    match outcome {
        Release::Survives => {}
        Release::Unbalanced => warn_unbalanced(object),
        Release::Last { weakly_referenced } => {
            if weakly_referenced
                || marks::shared(object.address()) & WEAKLY_REFERENCED != 0
                    && marks::own_word(object).is_none()
            {
                weak::clear(object);
            }
        }
    }
    matches!(outcome, Release::Last { .. })
}

/// Like `release_word`, for an object that has none.
#[inline(never)]
fn release_side_count(object: Object) -> bool {
    let before = Side(object).with(|count| {
        let after = if *count & !SIDE_DYING == 0 { SIDE_DYING } else { *count - 1 };
        std::mem::replace(count, after)
    });
    match before {
        SIDE_DYING => warn_unbalanced(object),
        0 if marks::shared(object.address()) & WEAKLY_REFERENCED != 0 => weak::clear(object),
        _ => {}
    }
    before == 0
}

#[inline(always)]
fn deallocate(object: Object) {
    if object.class().has(flag::BLOCK) { block::destroy(object) } else { send::dealloc(object) }
}

pub fn root_release(object: Object) {
    if root_release_was_last(object) {
        deallocate(object);
    }
}

/// Like `root_release`, but leaves `-dealloc` to the caller.
#[inline]
pub fn root_release_was_last(object: Object) -> bool {
    match marks::count_word(object, 0) {
        Some(word) => !word.try_subtract(word.peek()) && release_word(object, word),
        None => !is_immortal(object) && release_side_count(object),
    }
}

pub fn root_count(object: Object) -> usize {
    match marks::count_word(object, 0) {
        Some(word) => word.count(&Side(object)),
        None if is_immortal(object) => usize::MAX,
        None => Side(object).with(|count| (*count & !SIDE_DYING) + 1),
    }
}

pub fn is_dying(object: Object) -> bool {
    match marks::count_word(object, 0) {
        Some(word) => word.is_dying(),
        None => !is_immortal(object) && Side(object).with(|count| *count & SIDE_DYING != 0),
    }
}

/// A strong reference. Dropping it releases the object, also when an exception passes.
#[repr(transparent)]
pub struct Owned(Object);

impl Owned {
    /// Takes a new reference. A class's own `-retain` may return another object, or nil.
    #[inline]
    pub fn retaining(object: Object) -> Option<Self> {
        retain(Some(object)).map(Self)
    }

    /// Takes over a reference that the caller owns.
    #[inline]
    pub fn adopting(object: Object) -> Self {
        Self(object)
    }

    #[inline]
    pub fn get(&self) -> Object {
        self.0
    }

    /// Hands the reference to the caller, who must release it.
    #[inline]
    pub fn into_raw(self) -> Object {
        std::mem::ManuallyDrop::new(self).0
    }
}

impl Drop for Owned {
    #[inline]
    fn drop(&mut self) {
        release(Some(self.0));
    }
}
