//! The Foundation's objects whose `-dealloc` some thread is running.
//!
//! A `-dealloc` may keep its object for reuse, and the runtime may not touch the object afterwards
//! to find out. So the deallocating mark in a Foundation's header counts only while the object is
//! listed here. Each thread writes a list of its own, and any thread may read them all.

use crate::dispatch::send;
use crate::model::Object;
use crate::sys::Finally;
use crate::sys::thread::{Slot, ThreadState};
use once_cell::race::OnceBox;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::*, compiler_fence};

/// A list is never freed. When its thread exits, the next new thread takes it.
struct List {
    is_taken: AtomicBool,
    length: AtomicUsize,
    /// Outermost first. A place that is not in use holds zero.
    objects: [AtomicUsize; 32],
    /// The places beyond those. Block `n` has the 2^n places from index 2^n on.
    deeper: [OnceBox<Vec<AtomicUsize>>; usize::BITS as usize],
    next: OnceBox<List>,
}

static FIRST: List = List::new();

fn all_lists() -> impl Iterator<Item = &'static List> {
    std::iter::successors(Some(&FIRST), |list| list.next.get())
}

impl List {
    const fn new() -> Self {
        Self {
            is_taken: AtomicBool::new(false),
            length: AtomicUsize::new(0),
            objects: [const { AtomicUsize::new(0) }; _],
            deeper: [const { OnceBox::new() }; _],
            next: OnceBox::new(),
        }
    }

    #[inline(always)]
    fn place(&self, index: usize) -> &AtomicUsize {
        #[cold]
        #[inline(never)]
        fn deeper(list: &List, index: usize) -> &AtomicUsize {
            let size = 1 << index.ilog2();
            let make = || Box::new((0..size).map(|_| AtomicUsize::new(0)).collect());
            &list.deeper[index.ilog2() as usize].get_or_init(make)[index - size]
        }
        self.objects.get(index).unwrap_or_else(|| deeper(self, index))
    }

    /// The innermost `-dealloc` is the usual one to ask about, so it is tried first.
    fn includes(&self, object: Object) -> bool {
        let mut indexes = (0..self.length.load(Relaxed)).rev();
        indexes.any(|index| self.place(index).load(Relaxed) == object.address())
    }

    fn give_up(&self) {
        self.length.store(0, Relaxed);
        self.is_taken.store(false, Release);
    }
}

struct OwnList(&'static List);

impl Default for OwnList {
    fn default() -> Self {
        let mut list = &FIRST;
        while list.is_taken.swap(true, Acquire) {
            list = list.next.get_or_init(|| Box::new(List::new()));
        }
        Self(list)
    }
}

impl Drop for OwnList {
    fn drop(&mut self) {
        self.0.give_up();
    }
}

// SAFETY: no other type names this slot.
unsafe impl ThreadState for OwnList {
    const SLOT: Slot = Slot::Deallocs;
}

#[inline(never)]
pub(super) fn send_dealloc(object: Object) {
    let list = OwnList::current().0;
    let index = list.length.load(Relaxed);
    let place = list.place(index);
    // The place is claimed before it is filled, or a signal handler could take it too.
    list.length.store(index + 1, Relaxed);
    compiler_fence(SeqCst);
    place.store(object.address(), Relaxed);
    let _leave = Finally(move || {
        place.store(0, Relaxed);
        // Coroutines may leave in any order, and even after the list's thread has exited.
        list.length.store(list.length.load(Relaxed).saturating_sub(1), Relaxed);
    });
    send::dealloc(object);
}

/// Tells whether any thread is running the object's `-dealloc`. That includes an object which the
/// method has already handed to another thread for reuse, since the runtime cannot tell it from one
/// that is about to be freed.
#[cold]
pub(super) fn include(object: Object) -> bool {
    all_lists().any(|list| list.includes(object))
}

pub(super) fn forget_other_threads() {
    // Most processes have no Foundation, and their children need not be given a list.
    if all_lists().any(|list| list.is_taken.load(Relaxed)) {
        let own = OwnList::current().0;
        all_lists().filter(|&list| !std::ptr::eq(list, own)).for_each(List::give_up);
    }
}
