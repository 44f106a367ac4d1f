//! Where an object's reference count lives. Retains, releases, weak references and accessors all
//! start from the answer.

use super::count_word::{CountWord, Reading, Release};
use super::foundation_count::FoundationCount;
use super::marks::{self, WEAKLY_REFERENCED};
use super::side_count::SideCount;
use super::{foreign, running_deallocs, storage};
use crate::model::packed_isa::{self, PACKED};
use crate::model::{Class, Object, flag};
use crate::sys::word::ISA_HAS_ROOM;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The flags of a class that say where its instances' counts are.
const PLACE_FLAGS: usize =
    flag::PLAIN_COUNTING | flag::IMMORTAL | flag::HEADER | flag::FOUNDATION_COUNT;
/// Those of them that `Count::at_a_glance` may use.
static SEEN_AT_A_GLANCE: AtomicUsize = AtomicUsize::new(PLACE_FLAGS);

/// Makes every retain and release take the path that has every step.
pub(super) fn disable_quick_paths() {
    packed_isa::stop_believing();
    SEEN_AT_A_GLANCE.store(0, Relaxed);
}

#[derive(Clone, Copy)]
pub enum Count {
    /// The count is in the isa, or in a header that the runtime allocated.
    Word(CountWord<'static>),
    /// The count is in a Foundation's own header.
    Foundation(FoundationCount<'static>),
    /// The count is in the side table.
    Side,
    /// The class has its own `-retain`, `-release` or `-autorelease`, which must be sent.
    Methods,
    /// The object is never freed.
    Nowhere,
}

/// The word that holds the marks of an object whose class has these flags. An object of a root
/// that may allocate for itself has none, as the runtime cannot be sure of its header.
#[inline(always)]
pub(super) fn marks_word(object: Object, flags: usize) -> Option<CountWord<'static>> {
    let flags = if flags & flag::OWN_MEMORY != 0 { 0 } else { flags };
    match Count::stored(object, object.isa()?.load(Relaxed), flags) {
        Count::Word(word) => Some(word),
        _ => None,
    }
}

/// Whether the object's isa is also its count word. It stays so under any other class.
#[inline(always)]
pub(super) fn is_packed(object: Object) -> bool {
    ISA_HAS_ROOM && object.isa().is_some_and(|isa| isa.load(Relaxed) & PACKED != 0)
}

/// The object's isa, if that alone shows it to be a count word that needs no message. This is the
/// quickest way to a count, and `Count::at_a_glance` is the next.
#[inline(always)]
pub(super) fn plain_isa(object: Object) -> Option<Reading<'static>> {
    read_isa(object).filter(|reading| packed_isa::is_plain(reading.1))
}

/// The object's isa, which may or may not be a count word.
#[inline(always)]
pub(super) fn read_isa(object: Object) -> Option<Reading<'static>> {
    Some(CountWord(object.isa()?).read())
}

/// Whether `Count::of` is sure to answer `Methods` for an object with this isa. It needs no call.
#[inline(always)]
pub(super) fn has_own_methods(isa: usize) -> bool {
    use flag::{IMMORTAL, INITIALIZED, PLAIN_COUNTING};
    // A class that is initialized is realized too, so it has all of its flags.
    flags_in(isa).is_some_and(|it| it & (PLAIN_COUNTING | IMMORTAL | INITIALIZED) == INITIALIZED)
}

#[inline(always)]
fn flags_in(isa: usize) -> Option<usize> {
    // SAFETY: callers have read the word from a live object.
    unsafe { Class::from_word(isa) }.map(Class::flags)
}

/// Like `Count::at_a_glance`, for a caller that expects a Foundation's count.
#[inline(always)]
pub fn in_foundation(object: Object) -> Option<FoundationCount<'static>> {
    foundation_count(object, SEEN_AT_A_GLANCE.load(Relaxed))
}

/// Whether a Foundation's object has a header that says that it has weak references.
#[inline(always)]
pub(super) fn has_weak_mark_in_foundation(object: Object) -> bool {
    foundation_count(object, PLACE_FLAGS).is_some_and(FoundationCount::is_weakly_referenced)
}

/// `seen` is `PLACE_FLAGS` or zero.
#[inline(always)]
fn foundation_count(object: Object, seen: usize) -> Option<FoundationCount<'static>> {
    let flags = flags_in(read_isa(object)?.1)? & seen;
    // SAFETY: the flags say that the Foundation allocated the object.
    (flags == flag::PLAIN_COUNTING | flag::FOUNDATION_COUNT)
        .then(|| unsafe { foreign::count_of(object) })
}

impl Count {
    /// Where the count is stored, given the object's isa and its class's flags.
    #[inline(always)]
    fn stored(object: Object, isa: usize, flags: usize) -> Self {
        // SAFETY: the isa, or else the flags, say that the object has that word.
        unsafe {
            match () {
                _ if ISA_HAS_ROOM && isa & PACKED != 0 => Self::Word(CountWord(object.word(0))),
                _ if flags & flag::IMMORTAL != 0 => Self::Nowhere,
                _ if flags & flag::HEADER != 0 => {
                    Self::Word(CountWord(storage::header_word(object)))
                }
                _ if flags & flag::FOUNDATION_COUNT != 0 => {
                    Self::Foundation(foreign::count_of(object))
                }
                _ => Self::Side,
            }
        }
    }

    /// Like `of`, but it never realizes a class, so it may be used under any lock. It answers
    /// `Methods` whenever it cannot tell, and under ThreadSanitizer for any object with an isa.
    #[inline(always)]
    pub fn at_a_glance(object: Object) -> Self {
        match read_isa(object) {
            Some(isa) if packed_isa::is_plain(isa.1) => Self::Word(isa.0),
            Some(isa) => Self::given_isa(object, isa.1),
            None => Self::Nowhere,
        }
    }

    /// Like `at_a_glance`, for an object whose isa has just been read.
    #[inline(always)]
    pub(super) fn given_isa(object: Object, isa: usize) -> Self {
        use flag::{FOUNDATION_COUNT, HEADER, PLAIN_COUNTING};
        let Some(flags) = flags_in(isa) else { return Self::Methods };
        // `PACKED` is a bit that none of the flags uses, so one comparison finds each usual case.
        match flags & SEEN_AT_A_GLANCE.load(Relaxed) | isa & PACKED {
            usual if usual == PLAIN_COUNTING | FOUNDATION_COUNT => {
                Self::stored(object, 0, FOUNDATION_COUNT)
            }
            usual if usual == PLAIN_COUNTING | HEADER => Self::stored(object, 0, HEADER),
            flags if flags & PLAIN_COUNTING != 0 => Self::stored(object, flags, flags),
            _ => Self::Methods,
        }
    }

    #[inline]
    pub fn of(object: Object) -> Self {
        let is_plain = |flags| flags & (flag::PLAIN_COUNTING | flag::IMMORTAL) != 0;
        match object.is_tagged() || is_plain(object.class().all_flags()) {
            true => Self::beneath_methods(object),
            false => Self::Methods,
        }
    }

    /// The count that a root class's methods change, whatever a subclass overrides. It is never
    /// `Methods`.
    #[inline(always)]
    pub fn beneath_methods(object: Object) -> Self {
        let Some(isa) = object.isa() else { return Self::Nowhere };
        Self::stored(object, isa.load(Relaxed), object.class().all_flags())
    }

    /// Makes one attempt at a retain that needs no lock and no message.
    #[inline(always)]
    pub fn try_add(self) -> bool {
        match self {
            Self::Word(word) => word.read().try_add(),
            Self::Foundation(count) => count.try_add(),
            Self::Side | Self::Methods | Self::Nowhere => false,
        }
    }

    /// Like `try_add`, for a weak load: the last reference may have gone.
    #[inline(always)]
    pub fn try_add_unless_dying(self) -> bool {
        let Self::Word(word) = self else { return self.try_add() };
        let reading = word.read();
        !reading.is_dying() && reading.try_add()
    }

    /// Like `try_add`, for a release that is not the last.
    #[inline(always)]
    pub fn try_subtract(self) -> bool {
        match self {
            Self::Word(word) => word.read().try_subtract(),
            Self::Foundation(count) => count.try_subtract(),
            Self::Side | Self::Methods | Self::Nowhere => false,
        }
    }

    /// Like `try_add`, for a last release that has no weak reference to zero.
    #[inline(always)]
    pub fn try_last_release(self) -> bool {
        match self {
            Self::Word(word) => word.read().try_last_release(),
            Self::Foundation(count) => {
                foreign::CLEAR_OWN_WEAK_REFERENCES.get().is_none() && count.try_last_release()
            }
            Self::Side | Self::Methods | Self::Nowhere => false,
        }
    }

    /// With `unless_dying`, fails once the last reference has gone.
    pub fn retain(self, object: Object, unless_dying: bool) -> bool {
        match self {
            Self::Word(word) => word.retain(unless_dying, &SideCount(object)),
            Self::Foundation(count) if unless_dying => !self.is_dying(object) && count.retain(),
            Self::Foundation(count) => {
                count.retain() || fatal!("{object} has too many references, or has been freed")
            }
            Self::Side => SideCount(object).retain(unless_dying),
            Self::Methods | Self::Nowhere => true,
        }
    }

    #[inline(always)]
    pub fn release(self, object: Object) -> Release {
        match self {
            Self::Word(word) => word.release(&SideCount(object)),
            Self::Foundation(count) => count.release(),
            Self::Side => SideCount(object).release(),
            Self::Methods | Self::Nowhere => Release::Survives,
        }
    }

    pub fn number(self, object: Object) -> usize {
        match self {
            Self::Word(word) => word.count(&SideCount(object)),
            Self::Foundation(count) => count.count(),
            Self::Side => SideCount(object).count(),
            Self::Methods | Self::Nowhere => usize::MAX,
        }
    }

    /// Whether the object's last reference has gone.
    #[inline(always)]
    pub fn is_dying(self, object: Object) -> bool {
        match self {
            Self::Word(word) => word.read().is_dying(),
            Self::Foundation(count) => {
                count.is_dying()
                    && (count.is_dealloc_left_to_caller() || running_deallocs::include(object))
            }
            Self::Side => SideCount(object).is_dying(),
            Self::Methods | Self::Nowhere => false,
        }
    }

    /// Makes sure that the object's death will look in the weak table, whose lock the caller
    /// holds. Fails if the object is deallocating.
    #[inline(always)]
    pub(super) fn mark_weakly_referenced(self, object: Object) -> bool {
        match self {
            Self::Word(word) => word.mark_weakly_referenced(),
            Self::Foundation(count) => {
                (!self.is_dying(object)).then(|| count.mark_weakly_referenced()).is_some()
            }
            Self::Side | Self::Methods | Self::Nowhere => {
                marks::set_shared(object.address(), WEAKLY_REFERENCED, true);
                !self.is_dying(object)
            }
        }
    }
}
