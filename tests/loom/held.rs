//! The weak table's side of held objects, driven as src/memory/held.rs drives it.

use crate::real::weak_table::{Kind, Loaded, WeakTable};
use crate::sys::lock::OBJECTS;
use crate::{Allocation, bounded, race, unbounded, weak_variable};
use loom::sync::atomic::{AtomicUsize, Ordering::*};
use std::rc::Rc;

const OBJECT: usize = OBJECTS[0];

/// An object that its Foundation counts and frees without telling the runtime.
struct Held {
    table: WeakTable,
    count: AtomicUsize,
    memory: Allocation,
    variables: [&'static AtomicUsize; 2],
}

impl Held {
    /// The first variable refers to it.
    fn new(owners: usize) -> Rc<Self> {
        let held = Self {
            table: WeakTable::new(),
            count: AtomicUsize::new(owners),
            memory: Allocation::default(),
            variables: [weak_variable(), weak_variable()],
        };
        held.store(0, OBJECT);
        Rc::new(held)
    }

    fn retain(&self) {
        self.memory.touch();
        self.count.fetch_add(1, Relaxed);
    }

    fn retain_count(&self) -> usize {
        self.memory.touch();
        self.count.load(Relaxed)
    }

    fn unwrapped_release(&self) {
        self.memory.touch();
        if self.count.fetch_sub(1, AcqRel) == 1 {
            self.memory.free();
        }
    }

    fn release(&self) {
        let is_pinned = self.table.pin_if_held(OBJECT);
        self.unwrapped_release();
        if is_pinned {
            self.settle();
        }
    }

    fn settle(&self) {
        if self.table.settle(OBJECT, || self.retain_count() == 1) {
            self.release();
        }
    }

    fn store(&self, index: usize, new: usize) {
        if new != 0 {
            self.retain();
        }
        let stored = self.table.store(self.variables[index], false, new, Kind::Held, || true);
        if new != 0 && !stored.made_entry {
            self.release();
        }
        if stored.let_go != 0 {
            self.release();
        }
    }

    fn load(&self) -> bool {
        match self.table.load(self.variables[0], |_| panic!("the runtime does not count it")) {
            Loaded::Done(0) => false,
            Loaded::Pinned(OBJECT, Kind::Held) => {
                let is_owned = self.retain_count() > 1;
                if is_owned {
                    self.retain();
                }
                self.settle();
                is_owned
            }
            _ => panic!("the load did not pin the object"),
        }
    }

    fn load_and_release(&self) {
        if self.load() {
            self.release();
        }
    }

    fn expect_gone(&self) {
        assert!(self.memory.is_freed(), "the object leaked");
        assert_eq!(self.variables.map(|variable| variable.load(Relaxed)), [0, 0]);
    }
}

#[test]
fn the_last_of_two_owners_lets_it_go() {
    unbounded(|| {
        let held = Held::new(2);
        race(&held, [Held::release; 2]);
        held.expect_gone();
    });
}

/// Every thread but the first, which loads, gives up a reference.
fn check_load_against_owners<const THREADS: usize>() {
    let held = Held::new(THREADS - 1);
    let mut threads: [fn(&Held) -> bool; THREADS] = [|held| {
        held.release();
        false
    }; THREADS];
    threads[0] = Held::load;
    if race(&held, threads)[0] {
        assert_eq!(held.variables[0].load(Relaxed), OBJECT);
        held.release();
    }
    held.expect_gone();
}

#[test]
fn a_load_that_wins_keeps_the_variable() {
    unbounded(check_load_against_owners::<2>);
}

/// One owner can find it abandoned between the load's reading of the count and its retain.
#[test]
fn a_load_overrules_a_finding_of_abandonment() {
    bounded(3, check_load_against_owners::<3>);
}

#[test]
fn loads_against_the_last_release_neither_dangle_nor_leak() {
    bounded(3, || {
        let held = Held::new(1);
        race(&held, [Held::load_and_release, Held::load_and_release, Held::release]);
        held.expect_gone();
    });
}

#[test]
fn the_tables_reference_goes_once_with_the_last_variable() {
    bounded(3, || {
        let held = Held::new(1);
        race(&held, [Held::load_and_release, |held| held.store(0, 0), Held::release]);
        held.expect_gone();
    });
}

#[test]
fn a_loaded_object_can_gain_a_variable() {
    bounded(5, || {
        let held = Held::new(1);
        let copy = |held: &Held| {
            if held.load() {
                held.store(1, OBJECT);
                assert_eq!(held.variables[1].load(Relaxed), OBJECT);
                held.release();
            }
        };
        race(&held, [copy, Held::release]);
        held.expect_gone();
    });
}

#[test]
fn a_release_that_bypasses_the_wrapper_is_noticed_by_the_next_load() {
    unbounded(|| {
        let held = Held::new(1);
        race(&held, [Held::load_and_release, Held::unwrapped_release]);
        assert!(!held.load());
        held.expect_gone();
    });
}
