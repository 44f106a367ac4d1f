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
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::*};

/// A list is never freed. When its thread exits, the next new thread takes it.
struct List {
    is_taken: AtomicBool,
    /// This may exceed the room in `objects`. The list is then taken to include every object.
    length: AtomicUsize,
    objects: [AtomicUsize; 32],
    next: OnceBox<List>,
}

static FIRST: List = List::new();

impl List {
    const fn new() -> Self {
        Self {
            is_taken: AtomicBool::new(false),
            length: AtomicUsize::new(0),
            objects: [const { AtomicUsize::new(0) }; _],
            next: OnceBox::new(),
        }
    }

    fn includes(&self, object: Object) -> bool {
        let listed = self.objects.get(..self.length.load(Relaxed));
        listed.is_none_or(|listed| listed.iter().any(|it| it.load(Relaxed) == object.address()))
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
        self.0.length.store(0, Relaxed);
        self.0.is_taken.store(false, Release);
    }
}

// SAFETY: no other type names this slot.
unsafe impl ThreadState for OwnList {
    const SLOT: Slot = Slot::Deallocs;
}

#[inline(never)]
pub(super) fn send_dealloc(object: Object) {
    let List { length, objects, .. } = OwnList::current().0;
    let index = length.load(Relaxed);
    objects.get(index).inspect(|place| place.store(object.address(), Relaxed));
    length.store(index + 1, Relaxed);
    let _leave = Finally(|| length.store(length.load(Relaxed) - 1, Relaxed));
    send::dealloc(object);
}

/// Another thread can have the object only from its `-dealloc`, which orders this after the listing.
#[cold]
pub(super) fn include(object: Object) -> bool {
    std::iter::successors(Some(&FIRST), |list| list.next.get()).any(|list| list.includes(object))
}
