//! Weak references to objects whose class keeps its own count.
//!
//! The runtime cannot read such a count, so it must be told of each release and of `-dealloc`.
//! The first weak reference to an instance puts a method of ours in front of the class's own, for
//! both messages. The weak table then keeps loads and releases of one object apart, and zeroes its
//! variables before `-dealloc` begins. No other class is touched.

use super::marks::{self, WEAKLY_REFERENCED};
use super::reference::{self, WEAK_TABLE};
use super::weak_table::Releasing;
use crate::abi::Imp;
use crate::dispatch::{lookup, send};
use crate::model::{Class, Known, Object, Registry};
use crate::sys::Finally;

/// An intercepted message, and the name under which the class's own method is kept.
#[derive(Clone, Copy)]
struct Message {
    name: Known,
    original: Known,
}

const RELEASE: Message = Message { name: Known::Release, original: Known::OriginalRelease };
const DEALLOC: Message = Message { name: Known::Dealloc, original: Known::OriginalDealloc };

/// A method cannot tell which class it belongs to, and a subclass's may call its superclass's.
/// So there is a pair for each number of superclasses, by which it finds its class.
macro_rules! interceptors {
    ($($depth:literal)*) => {
        [$([Imp::of(release_at::<$depth> as *const ()), Imp::of(dealloc_at::<$depth> as *const ())]),*]
    };
}

static INTERCEPTORS: [[Imp; 2]; 32] = interceptors!(
    0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31
);

extern "C-unwind" fn release_at<const DEPTH: usize>(object: Object) {
    intercept_release(object, DEPTH);
}

extern "C-unwind" fn dealloc_at<const DEPTH: usize>(object: Object) {
    intercept_dealloc(object, DEPTH);
}

/// Calls what the object's ancestor at `depth` would have run without our method.
fn call_original(object: Object, depth: usize, message: Message) {
    let class = object.class();
    let owner = class.ancestry().nth(class.ancestry().count().saturating_sub(depth + 1));
    let find = |class: Option<Class>, name: Known| lookup::again(class?, name.selector());
    // A class that only inherited the method has ours under both names.
    let own = find(owner, message.original).filter(|imp| !INTERCEPTORS[depth].contains(imp));
    let imp = own.or_else(|| find(owner?.superclass(), message.name));
    imp.map(|imp| send::call(imp, object, message.name));
}

#[inline(never)]
fn intercept_release(object: Object, depth: usize) {
    let address = object.address();
    // A signal handler cannot wait for a lock that the interrupted code holds.
    let step = match WEAK_TABLE.is_interrupted_at(address) {
        true => Releasing::Nested,
        false => WEAK_TABLE.begin_release(address),
    };
    let _unpin = match step {
        Releasing::Deferred => return,
        Releasing::Nested => None,
        Releasing::Pinned(ticket) => Some(Finally(move || {
            reference::release_deferred(object, WEAK_TABLE.unpin(address, ticket).releases);
        })),
    };
    call_original(object, depth, RELEASE);
}

#[inline(never)]
fn intercept_dealloc(object: Object, depth: usize) {
    while_deallocating(object, || call_original(object, depth, DEALLOC));
}

/// Zeroes the object's weak references, and refuses new ones while `deallocate` runs.
pub fn while_deallocating(object: Object, deallocate: impl FnOnce()) {
    let address = object.address();
    // The mark brings the object's disposal to the table, which ends the refusal.
    let word = super::count::marks_word(object, object.class().all_flags());
    let (cleared, ticket) = WEAK_TABLE.begin_dealloc(address, || match word {
        Some(word) => word.mark(WEAKLY_REFERENCED),
        None => marks::set_shared(address, WEAKLY_REFERENCED, true),
    });
    let _unpin = Finally(|| _ = WEAK_TABLE.unpin(address, ticket));
    cleared.stray.inspect(|&variable| reference::report_stray(object, variable));
    deallocate();
}

/// Puts our methods in front of the class's own, unless that has been done.
pub(super) fn intercept(class: Class) {
    let depth = class.ancestry().count() - 1;
    let Some(interceptors) = INTERCEPTORS.get(depth) else {
        fatal!(
            "cannot form a weak reference to an instance of {class}: it keeps its own count, and \
             has over {} superclasses",
            INTERCEPTORS.len() - 1
        );
    };
    let mut registry = Registry::lock();
    for (message, &interceptor) in [DEALLOC, RELEASE].into_iter().zip(interceptors.iter().rev()) {
        let (name, alias) = (message.name.name(), message.original.name());
        let Some((method, owner)) = registry.method(class, name) else { continue };
        let original = method.imp().filter(|_| owner == class).unwrap_or(interceptor);
        if registry.add_method(class, alias, original, method.types()) {
            registry.replace_method(class, name, interceptor, method.types());
        }
    }
}
