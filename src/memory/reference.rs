//! Strong references: retain, release, and what the last release does.
//!
//! The runtime makes the last release of every object that it counts. That release zeroes the
//! object's weak references, and only then sends `-dealloc`.

use super::count::{self, Count};
use super::count_word::{CountWord, Release};
use super::marks::{self, WEAKLY_REFERENCED};
use super::weak_table::{Cleared, WeakTable};
use super::{foreign, running_deallocs};
use crate::dispatch::send;
use crate::model::built_in::BuiltIn;
use crate::model::{Id, Object, dialect, flag, packed_isa};
use crate::sys::sanitizer;

pub(super) static WEAK_TABLE: WeakTable = WeakTable::new();

/// Whether the object is a class whose own `+retain` and its kin must be sent.
pub(super) fn is_class_that_counts(object: Object) -> bool {
    const BOTH: usize = flag::META | flag::CLASS_COUNTS;
    !object.is_tagged() && object.class().all_flags() & BOTH == BOTH
}

/// Whether the runtime counts the object without running any of the program's code.
#[inline]
pub fn is_plain(object: Object) -> bool {
    !matches!(Count::of(object), Count::Methods)
}

fn is_stack_block_to_copy(object: Object) -> bool {
    object.try_class() == Some(BuiltIn::StackBlock.class())
        && dialect::of_caller().retain_copies_stack_blocks
}

#[inline(always)]
pub fn retain(object: Id) -> Id {
    #[inline(never)]
    fn by_class(object: Object, isa: usize) -> Id {
        match Count::given_isa(object, isa) {
            Count::Methods if count::has_own_methods(isa) => send::retain(object),
            count if count.try_add() => Some(object),
            _ => by_other_means(object),
        }
    }
    #[inline(never)]
    fn by_other_means(object: Object) -> Id {
        match Count::of(object) {
            Count::Nowhere if is_stack_block_to_copy(object) => return send::copy(object),
            Count::Nowhere if !is_class_that_counts(object) => {}
            Count::Nowhere | Count::Methods => return send::retain(object),
            count => _ = count.retain(object, false),
        }
        Some(object)
    }
    match count::read_isa(object?) {
        Some(isa) if !packed_isa::is_plain(isa.1) => by_class(object?, isa.1),
        Some(isa) if isa.try_add() => object,
        _ => by_other_means(object?),
    }
}

#[inline(always)]
pub fn release(object: Id) {
    #[inline(never)]
    fn by_class(object: Object, isa: usize) {
        match Count::given_isa(object, isa) {
            Count::Methods if count::has_own_methods(isa) => send::release(object),
            Count::Side | Count::Methods | Count::Nowhere => by_other_means(object),
            // An arm for each kind lets the compiler drop the other's tests.
            count @ Count::Word(_) => release_counted(object, count),
            count @ Count::Foundation(_) => release_counted(object, count),
        }
    }
    #[inline(never)]
    fn by_other_means(object: Object) {
        match Count::of(object) {
            Count::Nowhere if !is_class_that_counts(object) => {}
            Count::Nowhere | Count::Methods => send::release(object),
            _ => root_release(object),
        }
    }
    #[inline(never)]
    fn maybe_last(object: Object, word: CountWord<'static>) {
        if word.read().try_last_release() {
            send::dealloc(object)
        } else {
            with_every_step(object, word)
        }
    }
    #[inline(never)]
    fn with_every_step(object: Object, word: CountWord<'static>) {
        release_count(object, Count::Word(word)).then(|| send::dealloc(object));
    }
    let Some(object) = object else { return };
    match count::read_isa(object) {
        Some(isa) if !packed_isa::is_plain(isa.1) => by_class(object, isa.1),
        Some(isa) if isa.try_subtract() => {}
        Some(isa) => maybe_last(object, isa.0),
        None => by_other_means(object),
    }
}

/// Like `root_release`, for a count that was found at a glance.
#[inline(always)]
pub fn release_counted(object: Object, count: Count) {
    match () {
        _ if count.try_subtract() => {}
        _ if count.try_last_release() => send_dealloc(object, count),
        _ => root_release(object),
    }
}

/// Counts a reference whatever methods the class has. With `unless_dying`, that can fail.
#[inline]
pub fn root_retain(object: Object, unless_dying: bool) -> bool {
    let count = Count::beneath_methods(object);
    !unless_dying && count.try_add() || count.retain(object, unless_dying)
}

/// Gives up a reference whatever methods the class has. The last one sends `-dealloc`.
#[inline(never)]
pub fn root_release(object: Object) {
    let count = Count::beneath_methods(object);
    if release_count(object, count) {
        send_dealloc(object, count);
    }
}

#[inline(always)]
fn send_dealloc(object: Object, count: Count) {
    match count {
        Count::Foundation(_) => running_deallocs::send_dealloc(object),
        _ => send::dealloc(object),
    }
}

/// Like `root_release`, but leaves `-dealloc` to the caller.
#[inline(always)]
pub fn root_release_was_last(object: Object) -> bool {
    let count = Count::beneath_methods(object);
    let was_last = release_count(object, count);
    if let (true, Count::Foundation(count)) = (was_last, count) {
        count.leave_dealloc_to_caller();
    }
    was_last
}

/// Like `root_release_was_last`, given where the count is.
#[inline(always)]
pub(super) fn release_count(object: Object, count: Count) -> bool {
    sanitizer::release(object.address());
    let weakly_referenced = match count.release(object) {
        Release::Survives => return false,
        Release::Unbalanced => return warn_unbalanced(object),
        Release::Last { weakly_referenced } => weakly_referenced,
    };
    sanitizer::acquire(object.address());
    if weakly_referenced && clear_weak(object).has_readers {
        remember_readers(object);
    }
    if let Count::Foundation(count) = count {
        count.finish_release();
        foreign::CLEAR_OWN_WEAK_REFERENCES.get().inspect(|clear| clear(object));
    }
    true
}

#[cold]
fn warn_unbalanced(object: Object) -> bool {
    log!("{object} was released once too often while it was being deallocated");
    false
}

/// Sends the object's disposal back to the weak table, where it will find the loads under way.
#[cold]
fn remember_readers(object: Object) {
    if let Count::Word(word) = Count::beneath_methods(object) {
        word.mark(WEAKLY_REFERENCED);
    }
}

/// Zeroes the weak references to an object whose last reference has gone.
#[inline(never)]
pub(super) fn clear_weak(object: Object) -> Cleared {
    let address = object.address();
    let unmark = || marks::set_shared(address, WEAKLY_REFERENCED, false);
    let cleared = WEAK_TABLE.clear(address, unmark);
    cleared.stray.inspect(|&variable| report_stray(object, variable));
    cleared
}

#[cold]
pub(super) fn report_stray(object: Object, variable: usize) {
    if object.class().rules().class.reports_stray_weak_variables {
        log_if!(
            DebugWeakErrors,
            "the weak variable at {variable:#x} was changed without objc_storeWeak"
        );
    }
}

pub fn root_count(object: Object) -> usize {
    Count::beneath_methods(object).number(object)
}

/// Whether the last reference that the runtime counted has gone.
pub fn is_dying(object: Object) -> bool {
    Count::beneath_methods(object).is_dying(object)
}

/// A strong reference. Dropping it releases the object, also when an exception passes.
#[repr(transparent)]
pub struct Owned(Object);

impl Owned {
    /// Takes a new reference. A class's own `-retain` may return another object, or nil.
    #[inline]
    pub fn retaining(object: Object) -> Option<Self> {
        #[inline(never)]
        fn retain_out_of_line(object: Object) -> Id {
            retain(Some(object))
        }
        retain_out_of_line(object).map(Self)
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
        #[inline(never)]
        fn release_out_of_line(object: Object) {
            release(Some(object));
        }
        release_out_of_line(self.0);
    }
}

/// Makes the releases that other threads left to a reader of `object`.
pub(super) fn release_deferred(object: Object, releases: usize) {
    (0..releases).for_each(|_| drop(Owned(object)));
}
