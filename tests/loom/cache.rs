//! Probes of a method cache against its writer. These run `cache::probe`, not the assembly.

use crate::real::cache::{self, Cache, Cached};
use crate::{Plain, race, unbounded};
use loom::sync::Mutex;
use loom::sync::atomic::{AtomicBool, AtomicPtr, Ordering::*};
use std::mem::ManuallyDrop;
use std::rc::Rc;

/// Keys that start their search at the lowest bucket of any table here, so that it wraps.
const KEY: usize = 0x1000;
const RIVAL: usize = 0x2000;
const OTHER: usize = 0x3000;
/// The most that the first table holds.
const CAPACITY: usize = 6;

const OLD: usize = 0x100;
const NEW: usize = 0x200;

#[derive(Default)]
struct Class {
    word: AtomicPtr<()>,
    /// Dropping it reads atomics, which would turn a failure into an abort.
    cache: ManuallyDrop<Mutex<Cache>>,
    /// What `NEW` needs, such as a trampoline's data: written before it is cached.
    prepared: Plain,
    is_edited: AtomicBool,
}

impl Class {
    /// Caches `OLD` under `key`, in a table with room for `room` more.
    fn new(key: usize, room: usize) -> Rc<Self> {
        let class = Self::default();
        class.fill(key, Some(OLD));
        (1..CAPACITY - room).for_each(|index| class.fill(index * 16, None));
        Rc::new(class)
    }

    fn fill(&self, key: usize, imp: Option<usize>) {
        self.cache.lock().unwrap().fill(&self.word, key, imp);
    }

    fn fill_new(&self) {
        self.prepared.set(1);
        self.fill(KEY, Some(NEW));
    }

    fn grow(&self) {
        let before = self.word.load(Relaxed);
        self.fill(OTHER, None);
        assert_ne!(self.word.load(Relaxed), before, "the table was not full");
    }

    fn edit(&self, invalidate: fn(&mut Cache)) {
        invalidate(&mut self.cache.lock().unwrap());
        self.is_edited.store(true, Release);
    }

    fn probe(&self, key: usize) -> Cached {
        // SAFETY: `new` filled the cache, which lives as long as the word.
        let found = unsafe { cache::probe(&self.word, key) };
        if found == Cached::Found(NEW) {
            assert_eq!(self.prepared.get(), 1);
        }
        found
    }

    fn expect_new_or_miss(&self) {
        assert!(matches!(self.probe(KEY), Cached::Unknown | Cached::Found(NEW)));
    }

    fn expect_nothing_stale(&self) {
        if self.is_edited.load(Acquire) {
            self.expect_new_or_miss();
        } else {
            assert!(matches!(self.probe(KEY), Cached::Unknown | Cached::Found(OLD | NEW)));
        }
    }
}

#[test]
fn a_hit_sees_what_preceded_the_fill() {
    unbounded(|| {
        let class = Class::new(RIVAL, 2);
        let write = |class: &Class| {
            class.fill(OTHER, None);
            class.fill_new();
        };
        race(&class, [Class::expect_new_or_miss, write]);
        assert_eq!(class.probe(KEY), Cached::Found(NEW));
        assert_eq!(class.probe(OTHER), Cached::Absent);
    });
}

#[test]
fn growth_loses_no_entry() {
    unbounded(|| {
        let class = Class::new(RIVAL, 0);
        let read = |class: &Class| {
            assert_eq!(class.probe(RIVAL), Cached::Found(OLD));
            class.expect_new_or_miss();
        };
        let write = |class: &Class| {
            class.grow();
            class.fill_new();
        };
        race(&class, [read, write]);
    });
}

fn check_edit(write: fn(&Class)) {
    unbounded(move || {
        let class = Class::new(KEY, 0);
        race(&class, [Class::expect_nothing_stale, write]);
        assert_eq!(class.probe(KEY), Cached::Found(NEW));
    });
}

#[test]
fn an_edit_hides_the_old_imp() {
    check_edit(|class| {
        class.edit(|cache| cache.invalidate(KEY));
        class.fill_new();
    });
}

#[test]
fn a_flush_hides_the_old_imp() {
    check_edit(|class| {
        class.edit(Cache::invalidate_all);
        class.fill_new();
    });
}

/// The outgrown table still has the old IMP.
#[test]
fn an_edit_after_growth_hides_the_old_imp() {
    check_edit(|class| {
        class.grow();
        class.edit(|cache| cache.invalidate(KEY));
        class.fill_new();
    });
}

#[test]
fn growth_does_not_revive_the_old_imp() {
    check_edit(|class| {
        class.edit(|cache| cache.invalidate(KEY));
        class.grow();
        class.fill_new();
    });
}
