//! Which side tables may hold something of an object's, so that most deaths consult none.
//!
//! An object that has a count word carries its own marks. The others share theirs with their
//! stripe: a table sets its bit under the stripe's lock, and clears it there when empty.

use super::count_word::CountWord;
pub use super::count_word::{HAS_ASSOCIATIONS, HAS_SIDE_COUNT, WEAKLY_REFERENCED};
use crate::model::{Class, Object, PACKED, flag};
use crate::sys::lock::{STRIPES, stripe_of};
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

static SHARED: [AtomicU8; STRIPES] = [const { AtomicU8::new(0) }; STRIPES];

/// Where the count word of an object with a header lies.
pub const HEADER_WORD: isize = -8;

/// The object's count word, if `excluded` has none of its class's flags.
#[inline(always)]
pub fn count_word(object: Object, excluded: usize) -> Option<CountWord<'static>> {
    let isa = object.isa()?;
    let word = isa.load(Relaxed);
    if word & PACKED != 0 {
        return Some(CountWord(isa));
    }
    // SAFETY: the word is a live object's isa.
    header_word(object, unsafe { Class::from_word(word) }?.all_flags(), excluded)
}

#[inline(always)]
pub fn packed_word(object: Object) -> Option<CountWord<'static>> {
    object.isa().filter(|isa| isa.load(Relaxed) & PACKED != 0).map(CountWord)
}

/// `flags` are those of the object's class.
#[inline(always)]
fn header_word(object: Object, flags: usize, excluded: usize) -> Option<CountWord<'static>> {
    // SAFETY: the flags say that there is a header.
    (flags & (flag::HEADER | flag::IMMORTAL | excluded) == flag::HEADER)
        .then(|| CountWord(unsafe { object.word(HEADER_WORD) }))
}

/// The count word, if the object is sure to have one whoever allocated it.
#[inline(always)]
pub fn own_word(object: Object) -> Option<CountWord<'static>> {
    count_word(object, flag::OWN_MEMORY)
}

#[inline]
pub fn shared(address: usize) -> usize {
    SHARED[stripe_of(address)].load(Relaxed).into()
}

pub fn set_shared(address: usize, mark: usize, on: bool) {
    let word = &SHARED[stripe_of(address)];
    if (shared(address) & mark != 0) != on {
        word.fetch_xor(mark as u8, Relaxed);
    }
}

#[inline(always)]
pub fn of(object: Object) -> usize {
    own_word(object).map_or_else(|| shared(object.address()), CountWord::marks)
}

/// Like `of`, given the flags of the object's class.
#[inline(always)]
pub fn with_flags(object: Object, flags: usize) -> usize {
    let word = packed_word(object).or_else(|| header_word(object, flags, flag::OWN_MEMORY));
    word.map_or_else(|| shared(object.address()), CountWord::marks)
}
