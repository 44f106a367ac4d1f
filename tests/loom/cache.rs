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
/// A key that collides with none of those.
const APART: usize = 0x4000 + 6 * 16;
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
            class.fill(APART, None);
            class.fill_new();
        };
        race(&class, [Class::expect_new_or_miss, write]);
        assert_eq!(class.probe(KEY), Cached::Found(NEW));
        assert_eq!(class.probe(APART), Cached::Absent);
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

/// A superclass whose table has `OLD` under `KEY` and is full, and a subclass.
struct Family {
    base: Rc<Class>,
    derived: Class,
}

impl Family {
    fn new() -> Rc<Self> {
        let derived = Class::default();
        derived.fill(APART, None);
        Rc::new(Self { base: Class::new(KEY, 0), derived })
    }

    /// `own_keys` are those of the subclass's own methods.
    fn fall_back(&self, own_keys: &[usize]) {
        let mut cache = self.derived.cache.lock().unwrap();
        cache.fall_back(&self.derived.word, &self.base.word, own_keys);
    }

    /// What `Registry::table_owner` and `update_borrowers` do.
    fn borrow(&self) {
        self.derived.word.store(self.base.word.load(Relaxed), Release);
    }

    fn finish_edit(&self) {
        self.derived.is_edited.store(true, Release);
    }

    /// Races a send to the subclass with `write`, which makes `NEW` its method.
    fn check(prepare: fn(&Self), write: fn(&Self)) {
        unbounded(move || {
            let family = Self::new();
            family.derived.prepared.set(1);
            prepare(&family);
            race(&family, [|family| family.derived.expect_nothing_stale(), write]);
            assert_eq!(family.derived.probe(KEY), Cached::Found(NEW));
        });
    }

    fn change_in_base(&self) {
        self.base.cache.lock().unwrap().invalidate(KEY);
        self.finish_edit();
        self.base.fill(KEY, Some(NEW));
    }
}

#[test]
fn starting_to_fall_back_never_passes_an_override_by() {
    unbounded(|| {
        let family = Family::new();
        let write = |family: &Family| {
            family.fall_back(&[KEY]);
            family.derived.fill_new();
        };
        race(&family, [|family| family.derived.expect_new_or_miss(), write]);
    });
}

#[test]
fn a_new_override_hides_what_a_table_falls_back_to() {
    let write = |family: &Family| {
        family.derived.cache.lock().unwrap().reserve(&family.derived.word, KEY);
        family.finish_edit();
        family.derived.fill(KEY, Some(NEW));
    };
    Family::check(|family| family.fall_back(&[]), write);
}

#[test]
fn a_new_superclass_hides_what_a_table_fell_back_to() {
    let write = |family: &Family| {
        family.derived.cache.lock().unwrap().stop_falling_back();
        family.finish_edit();
        family.derived.fill(KEY, Some(NEW));
    };
    Family::check(|family| family.fall_back(&[]), write);
}

#[test]
fn an_edit_of_the_superclass_shows_through_a_fallback() {
    let write = |family: &Family| {
        family.base.grow();
        family.change_in_base();
    };
    Family::check(|family| family.fall_back(&[]), write);
}

/// The table that was borrowed first still has the old IMP.
#[test]
fn an_edit_of_the_superclass_shows_in_a_borrowed_table_after_growth() {
    let write = |family: &Family| {
        family.base.grow();
        family.borrow();
        family.change_in_base();
    };
    Family::check(Family::borrow, write);
}

/// A class borrows a table only once its `+initialize` has ended.
#[test]
fn a_hit_in_a_borrowed_table_sees_what_initialization_wrote() {
    unbounded(|| {
        let family = Family::new();
        family.base.fill(KEY, Some(NEW));
        let write = |family: &Family| {
            family.derived.prepared.set(1);
            family.borrow();
        };
        race(&family, [|family| family.derived.expect_new_or_miss(), write]);
    });
}
