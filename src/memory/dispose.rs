//! The end of an object: its destructors, then its entries in the side tables, then its memory.

use super::count;
use super::count_word::CountWord;
use super::marks::{self, HAS_ASSOCIATIONS, HAS_SIDE_COUNT, WEAKLY_REFERENCED};
use super::reference::{self, WEAK_TABLE};
use super::side_count::SideCount;
use super::{association, storage, weak};
use crate::dispatch::{initialize, send};
use crate::model::{Class, Known, Object, Registry, flag};
use crate::report::objects;

/// The side tables that may hold something of an object whose class has these flags.
#[inline(always)]
fn marks_of(object: Object, flags: usize) -> usize {
    let word = count::marks_word(object, flags);
    word.map_or_else(|| marks::shared(object.address()), |word| word.marks())
}

/// Takes the object out of the side tables. A weak load may still be sending it a message, so
/// `leaves_it_to_load` either waits for that load or hands the object over to it. Returns true if
/// the object was handed over, and so must not be freed here.
#[inline(never)]
fn leave_tables(
    object: Object,
    marks: impl Fn() -> usize,
    leaves_it_to_load: fn(usize) -> bool,
) -> bool {
    if marks() & HAS_ASSOCIATIONS != 0 {
        association::forget(object);
    }
    // The marks are read again, since the values' `-dealloc`s may have used the object.
    let marks = marks();
    if marks & WEAKLY_REFERENCED != 0 {
        reference::clear_weak(object);
        if leaves_it_to_load(object.address()) {
            return true;
        }
    }
    // The count goes last, since it is what tells such a load that the object is dying.
    if marks & HAS_SIDE_COUNT != 0 {
        SideCount(object).forget();
    }
    false
}

/// For memory that the runtime does not free, and so cannot leave to a weak load.
fn wait_for_loads(address: usize) -> bool {
    WEAK_TABLE.wait_for_readers(address);
    false
}

/// Runs `.cxx_destruct` from `class` up to the root.
#[inline(always)]
pub(super) fn run_destructors(object: Object, class: Class) {
    let mut next = Some(class);
    while let Some((destructor, superclass)) = next.and_then(Class::step_of_destruction) {
        destructor.map(|destructor| send::call(destructor, object, Known::CxxDestruct));
        next = superclass;
    }
}

/// Destroys an object whose memory is the caller's to free.
pub fn destruct(object: Object) {
    let (class, flags) = (object.class(), object.class().all_flags());
    run_destructors(object, class);
    leave_tables(object, move || marks_of(object, flags), wait_for_loads);
}

/// Destroys and frees an object.
///
/// # Safety
/// The runtime allocated the object, and it is not used again.
#[inline(always)]
pub unsafe fn dispose(object: Object) {
    #[inline(never)]
    unsafe fn with_every_step(object: Object) {
        if object.is_tagged() {
            return;
        }
        let (class, flags) = (object.class(), object.class().all_flags());
        if flags & flag::ZOMBIE != 0 {
            objects::stop_at_zombie(object, Known::Dealloc.name());
        }
        run_destructors(object, class);
        // SAFETY: the caller's promise.
        unsafe { free_destructed(object, flags) };
    }
    #[inline(never)]
    unsafe fn with_destructors(object: Object, class: Class, flags: usize) {
        run_destructors(object, class);
        // SAFETY: the caller's promise.
        unsafe { free_unwatched(object, flags) };
    }
    let class = object.isa().filter(|_| !objects::are_watched()).and_then(|_| object.try_class());
    // A class has none of these flags until it is realized, and most have one afterwards.
    let flags_of = |class: Class| match class.flags() {
        flags if flags & flag::DERIVED != 0 => Some((class, flags)),
        _ => class.is_realized().then(|| (class, class.flags())),
    };
    // SAFETY: the caller's promise.
    unsafe {
        match class.and_then(flags_of) {
            Some((class, flags)) if flags & flag::DESTRUCTS != 0 => {
                with_destructors(object, class, flags)
            }
            Some((_, flags)) => free_unwatched(object, flags),
            None => with_every_step(object),
        }
    }
}

/// Frees an object whose destructors have run, and whose class had these flags.
///
/// # Safety
/// As for `dispose`.
#[inline(never)]
unsafe fn free_destructed(object: Object, flags: usize) {
    let marks = move || marks_of(object, flags);
    if marks() == 0 || !leave_tables(object, marks, |address| WEAK_TABLE.defer_free(address)) {
        // SAFETY: the caller's promise.
        unsafe { weak::free_disposed(object) };
    }
}

/// Like `free_destructed`, when no report needs to hear of the death.
///
/// # Safety
/// As for `dispose`.
#[inline(always)]
unsafe fn free_unwatched(object: Object, flags: usize) {
    #[inline(never)]
    unsafe fn by_class(object: Object, flags: usize) {
        // SAFETY: the caller's promise. A root class never gains or loses the header.
        unsafe {
            match flags & (flag::HEADER | flag::OWN_MEMORY | flag::IMMORTAL) {
                _ if count::is_packed(object) => free_destructed(object, flags),
                0 if marks::shared(object.address()) == 0 => storage::free(object, false),
                flag::HEADER if !CountWord(storage::header_word(object)).read().has_marks() => {
                    storage::free(object, true)
                }
                _ => free_destructed(object, flags),
            }
        }
    }
    // SAFETY: the caller's promise.
    unsafe {
        match count::plain_isa(object) {
            Some(isa) if !isa.has_marks() => storage::free(object, false),
            _ => by_class(object, flags),
        }
    }
}

/// Ends what the runtime knows of a heap block or of a class, neither of which has destructors.
#[inline(always)]
pub(super) fn forget(object: Object) {
    let flags = object.class().flags();
    if marks_of(object, flags) != 0 {
        leave_tables(object, move || marks_of(object, flags), |_| false);
    }
}

/// Like `marks_of`, for an object that a Foundation is about to free.
fn foreign_marks(object: Object) -> usize {
    // A direct `-dealloc` makes no last release, which would have cleared this mark.
    let is_marked = count::has_weak_mark_in_foundation(object);
    marks::shared(object.address()) | if is_marked { WEAKLY_REFERENCED } else { 0 }
}

/// Whether `foreign_marks` would find any.
#[inline(always)]
pub fn has_foreign_marks(object: Object) -> bool {
    marks::shared(object.address()) != 0 || count::has_weak_mark_in_foundation(object)
}

/// Ends what the runtime knows of such an object.
pub fn forget_foreign(object: Object) {
    leave_tables(object, || foreign_marks(object), wait_for_loads);
}

/// # Safety
/// Nothing uses the class or an instance of it afterwards.
pub unsafe fn dispose_class(class: Class) {
    if !Registry::lock().check_disposal(class) {
        return;
    }
    forget(class.into());
    class.own_metaclass().inspect(|&metaclass| forget(metaclass.into()));
    initialize::forget(class);
    // SAFETY: the caller's promise.
    unsafe { Registry::lock().dispose_pair(class) };
}
