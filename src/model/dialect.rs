//! Which families of ABIs the process has loaded, and whose rules each image's calls follow.
//!
//! Where the three runtimes disagree and no class decides, a call follows the dialect of the
//! image that makes it. That is fixed when the image loads: the first of `abi::FAMILIES` whose
//! code is present by then. Images that load together share one dialect, so most processes have
//! only one. Only after a `dlopen` has changed it must a call look at who made it.

use crate::abi::{self, DialectRules, FAMILIES, ProcessRules, Rules};
use crate::sys::caller;
use crate::sys::word::ISA_HAS_ROOM;
use std::ops::Range;
use std::ptr;
use std::sync::atomic::{AtomicPtr, AtomicU8, Ordering::*};

/// What was present in the process at some moment: a bit for the code of each of `FAMILIES`, and
/// one for the start object.
#[derive(Clone, Copy)]
pub struct Dialect(u8);

const START_OBJECT: u8 = 1 << FAMILIES.len();

static NEWEST: AtomicU8 = AtomicU8::new(0);
/// Null while all images agree. Each list is leaked, as a reader may still have it.
static OLDER: AtomicPtr<OlderImages> = AtomicPtr::new(ptr::null_mut());

/// The images that keep an earlier dialect than the newest.
#[derive(Clone)]
struct OlderImages {
    runtime: Range<usize>,
    images: Vec<(Range<usize>, Dialect)>,
}

fn older_images() -> Option<&'static OlderImages> {
    // SAFETY: the word is null, or a leaked list.
    unsafe { OLDER.load(Acquire).as_ref() }
}

/// The bits of the families that have this rule. It folds to a constant.
#[inline(always)]
fn families_with(rule: impl Fn(&ProcessRules) -> bool) -> u8 {
    let bits = FAMILIES.iter().enumerate();
    bits.fold(0, |bits, (index, rules)| bits | u8::from(rule(&rules.process)) << index)
}

impl Dialect {
    /// The dialect of the image that loaded last.
    #[inline]
    pub fn newest() -> Self {
        Self(NEWEST.load(Acquire))
    }

    /// The dialect of the image that called the runtime.
    #[inline]
    pub fn of_caller() -> Self {
        #[cold]
        fn look_at_caller(older: &OlderImages) -> Dialect {
            let caller = caller::first_outside(older.runtime.clone());
            let image = older.images.iter().find(|(extent, _)| extent.contains(&caller));
            image.map_or_else(Dialect::newest, |&(_, dialect)| dialect)
        }
        // A new dialect is published after the list of the images that keep the old one.
        let newest = Self::newest();
        older_images().map_or(newest, look_at_caller)
    }

    #[inline]
    pub fn rules(self) -> &'static Rules {
        let present = FAMILIES.get(self.0.trailing_zeros() as usize);
        present.copied().unwrap_or_else(|| abi::rules_without_code(self.0 == START_OBJECT))
    }

    #[inline(always)]
    fn has(self, rule: impl Fn(&ProcessRules) -> bool) -> bool {
        self.0 & families_with(rule) != 0
    }

    #[inline(always)]
    fn has_users_of_packed_isas(self) -> bool {
        ISA_HAS_ROOM
            && self.0 & (START_OBJECT | families_with(|it| it.uses_built_in_foundation)) != 0
    }

    /// Whether the built-in `NSObject` and its kin can be found by name. Code for the GNU ABIs
    /// looks those names up to learn whether a Foundation is loaded.
    pub fn shows_built_in_foundation(self) -> bool {
        self.0 & !START_OBJECT == 0 || Self::newest().has(|it| it.uses_built_in_foundation)
    }

    /// This dialect, once code that follows `rules` has been loaded too.
    pub fn with_code(self, rules: &'static Rules) -> Self {
        let index = FAMILIES.iter().position(|&family| ptr::eq(family, rules));
        Self(self.0 | 1 << index.expect("every family is listed"))
    }

    /// This dialect, once an image that was linked with the start object has been loaded too.
    pub fn with_start_object(self) -> Self {
        Self(self.0 | START_OBJECT)
    }

    /// Whether some call would answer differently under `other`.
    pub fn differs_from(self, other: Self) -> bool {
        !ptr::eq(self.rules(), other.rules())
            || self.shows_built_in_foundation() != other.shows_built_in_foundation()
    }

    /// Gives this dialect to every image that `keep_for` has not been told of.
    pub fn make_newest(self) {
        NEWEST.fetch_or(self.0, Release);
    }

    /// Makes the images at these addresses keep this dialect, unless they keep an earlier one.
    /// The dynamic loader runs one constructor at a time, so writers do not race.
    pub fn keep_for(self, extents: Vec<Range<usize>>, runtime: Range<usize>) {
        let mut images = older_images().map(|older| older.images.clone()).unwrap_or_default();
        images.extend(extents.into_iter().map(|extent| (extent, self)));
        OLDER.store(Box::into_raw(Box::new(OlderImages { runtime, images })), Release);
    }
}

/// For an image that is loading at `address`, where one that has been unloaded may have been.
pub fn forget_image_at(address: usize) {
    let is_stale = |(extent, _): &(Range<usize>, Dialect)| extent.contains(&address);
    if let Some(mut older) = older_images().filter(|it| it.images.iter().any(is_stale)).cloned() {
        older.images.retain(|image| !is_stale(image));
        OLDER.store(Box::into_raw(Box::new(older)), Release);
    }
}

/// The rules for the call that is being made.
#[inline]
pub fn of_caller() -> &'static DialectRules {
    &Dialect::of_caller().rules().dialect
}

/// Whether a new object may keep its count in its isa.
#[inline]
pub fn may_pack_isa() -> bool {
    let newest = Dialect::newest();
    newest.has_users_of_packed_isas() && !newest.has(|it| it.reads_isa_inline)
}

#[inline]
pub fn may_have_packed_isa() -> bool {
    Dialect::newest().has_users_of_packed_isas()
}

/// Whether some handler in the process needs objects to be thrown as C++ exceptions.
pub fn throws_through_cxx() -> bool {
    Dialect::newest().has(|it| it.needs_cxx_exceptions)
}

/// Whether any code in the process could have been compiled with ARC or blocks.
pub fn has_arc_code() -> bool {
    Dialect::newest().has(|it| it.has_arc)
}
