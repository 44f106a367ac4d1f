//! The count word. Under loom it holds four references, and spills two at a time.

use crate::real::count_word::{CountWord, Release, Spill};
use crate::{Allocation, bounded, race, unbounded};
use loom::sync::Mutex;
use loom::sync::atomic::AtomicUsize;
use std::rc::Rc;

#[derive(Default)]
pub struct Object {
    word: AtomicUsize,
    side: Mutex<usize>,
    pub memory: Allocation,
}

impl Spill for Object {
    fn with<R>(&self, action: impl FnOnce(&mut usize) -> R) -> R {
        action(&mut self.side.lock().unwrap())
    }
}

impl Object {
    fn with_count(count: usize) -> Rc<Self> {
        let object = Self::default();
        (1..count).for_each(|_| object.retain());
        Rc::new(object)
    }

    pub fn word(&self) -> CountWord<'_> {
        CountWord(&self.word)
    }

    fn count(&self) -> usize {
        self.word().count(self)
    }

    pub fn retain(&self) {
        assert!(self.word().read().try_add() || self.word().retain(false, self));
    }

    pub fn try_retain(&self) -> bool {
        let reading = self.word().read();
        !reading.is_dying() && reading.try_add() || self.word().retain(true, self)
    }

    /// Uses the object, then gives up a reference.
    pub fn give_up(&self) -> Release {
        self.memory.touch();
        if self.word().read().try_subtract() {
            Release::Survives
        } else {
            self.word().release(self)
        }
    }

    /// The last frees the object, which is a race unless it is ordered after every other owner.
    fn release(&self) {
        match self.give_up() {
            Release::Survives => {}
            Release::Last { .. } => self.memory.free(),
            Release::Unbalanced => panic!("a reference was lost"),
        }
    }

    fn release_twice(&self) {
        self.release();
        self.release();
    }

    fn expect_count(&self, count: usize) {
        assert_eq!(self.count(), count);
        (0..count).for_each(|_| self.release());
        assert!(self.memory.is_freed());
    }
}

#[test]
fn one_release_is_last_and_follows_every_owner() {
    unbounded(|| {
        let object = Object::with_count(3);
        race(&object, [Object::release; 3]);
        assert!(object.memory.is_freed());
    });
}

#[test]
fn racing_spills_lose_no_reference() {
    unbounded(|| {
        let object = Object::with_count(4);
        let retain_twice = |object: &Object| (0..2).for_each(|_| object.retain());
        race(&object, [retain_twice; 2]);
        assert_eq!(object.with(|side| *side), 4);
        object.expect_count(8);
    });
}

/// An object whose word is empty, with the rest of `count` in the side count.
fn about_to_borrow(count: usize) -> Rc<Object> {
    let object = Object::with_count(count + 2);
    object.release_twice();
    assert_eq!(object.with(|side| *side), count - 1);
    object
}

#[test]
fn the_last_release_follows_a_borrower() {
    unbounded(|| {
        let object = about_to_borrow(3);
        race(&object, [Object::release, Object::release_twice]);
        assert!(object.memory.is_freed());
    });
}

/// The word can come back to the value that a borrower read, with another side count.
#[test]
fn a_borrow_survives_a_spill() {
    bounded(4, || {
        let object = about_to_borrow(3);
        let up_and_down = |object: &Object| {
            (0..4).for_each(|_| object.retain());
            object.release_twice();
        };
        race(&object, [Object::release, up_and_down]);
        object.expect_count(4);
    });
}

#[test]
fn the_count_is_whole_during_a_borrow() {
    unbounded(|| {
        let object = about_to_borrow(5);
        race(&object, [Object::release, |object| assert!(matches!(object.count(), 4 | 5))]);
        object.expect_count(4);
    });
}

#[test]
fn try_retain_never_revives() {
    bounded(3, || {
        let object = Object::with_count(1);
        let borrow = |object: &Object| {
            if object.try_retain() {
                object.release();
            }
        };
        race(&object, [Object::release, borrow, borrow]);
        assert!(object.memory.is_freed());
    });
}

#[test]
fn a_weak_mark_is_seen_by_the_last_release_or_refused() {
    unbounded(|| {
        let mark = |object: &Object| object.word().mark_weakly_referenced();
        let release = |object: &Object| match object.give_up() {
            Release::Last { weakly_referenced } => weakly_referenced,
            outcome => panic!("the only release gave {outcome:?}"),
        };
        let [is_marked, is_seen] = race(&Object::with_count(1), [mark, release]);
        assert_eq!(is_marked, is_seen);
    });
}
