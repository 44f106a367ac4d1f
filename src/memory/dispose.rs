//! The end of an object: its destructors, then its entries in the side tables, then its memory.

use super::count::{self, Count};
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

/// Takes the object out of the side tables. Returns true if it had weak references, in which
/// case a load may still be using its memory.
#[inline(never)]
fn leave_tables(object: Object, marks: impl Fn() -> usize) -> bool {
    if marks() & HAS_ASSOCIATIONS != 0 {
        association::forget(object);
    }
    // The marks are read again, since the values' `-dealloc`s may have used the object.
    let marks = marks();
    if marks & HAS_SIDE_COUNT != 0 {
        SideCount(object).forget();
    }
    (marks & WEAKLY_REFERENCED != 0).then(|| reference::clear_weak(object)).is_some()
}

/// Runs `.cxx_destruct` from `class` up to the root.
#[inline(always)]
pub(super) fn run_destructors(object: Object, class: Class) {
    for class in class.ancestry().take_while(|class| class.has(flag::DESTRUCTS)) {
        class.own_destructor().map(|destructor| send::call(destructor, object, Known::CxxDestruct));
    }
}

/// Returns what `leave_tables` does.
#[inline(always)]
fn destroy(object: Object, class: Class, flags: usize) -> bool {
    if flags & flag::DESTRUCTS != 0 {
        run_destructors(object, class);
    }
    marks_of(object, flags) != 0 && leave_tables(object, move || marks_of(object, flags))
}

/// Destroys an object whose memory is the caller's to free.
pub fn destruct(object: Object) {
    let class = object.class();
    if destroy(object, class, class.all_flags()) {
        WEAK_TABLE.wait_for_readers(object.address());
    }
}

/// Destroys and frees an object.
///
/// # Safety
/// The runtime allocated the object, and it is not used again.
#[inline(always)]
pub unsafe fn dispose(object: Object) {
    #[inline(never)]
    unsafe fn with_every_step(object: Object, class: Class, flags: usize) {
        if flags & flag::ZOMBIE != 0 {
            objects::stop_at_zombie(object, Known::Dealloc.name());
        }
        if !(destroy(object, class, flags) && WEAK_TABLE.defer_free(object.address())) {
            // SAFETY: the caller's promise.
            unsafe { weak::free_disposed(object) };
        }
    }
    if object.is_tagged() {
        return;
    }
    let (class, flags) = (object.class(), object.class().all_flags());
    // SAFETY: the caller's promise.
    unsafe {
        if flags & flag::DESTRUCTS != 0 || marks_of(object, flags) != 0 || objects::are_watched() {
            return with_every_step(object, class, flags);
        }
        storage::free(object, flags & flag::HEADER != 0 && !count::is_packed(object));
    }
}

/// Ends what the runtime knows of a heap block or of a class, neither of which has destructors.
#[inline(always)]
pub(super) fn forget(object: Object) {
    let flags = object.class().flags();
    if marks_of(object, flags) != 0 {
        leave_tables(object, move || marks_of(object, flags));
    }
}

/// Ends what the runtime knows of an object that a Foundation is about to free.
#[inline(always)]
pub fn forget_foreign(object: Object) {
    // A direct `-dealloc` makes no last release, which would have cleared this mark.
    let is_marked = |count| matches!(count, Count::Foundation(it) if it.is_weakly_referenced());
    let marks = move || {
        let own = if is_marked(Count::at_a_glance(object)) { WEAKLY_REFERENCED } else { 0 };
        own | marks::shared(object.address())
    };
    if marks() != 0 && leave_tables(object, marks) {
        WEAK_TABLE.wait_for_readers(object.address());
    }
}

/// # Safety
/// Nothing uses the class or an instance of it afterwards.
pub unsafe fn dispose_class(class: Class) {
    if !Registry::lock().check_disposal(class) {
        return;
    }
    forget(class.into());
    class.own_metaclass().map(|metaclass| forget(metaclass.into()));
    initialize::forget(class);
    // SAFETY: the caller's promise.
    unsafe { Registry::lock().dispose_pair(class) };
}
