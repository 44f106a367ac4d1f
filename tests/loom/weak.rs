//! The weak table with the count word, joined as src/memory/weak.rs and reference.rs join them.

use crate::count::Object;
use crate::real::count_word::Release;
use crate::real::weak_table::{Kind, Loaded, WeakTable};
use crate::sys::lock::OBJECTS;
use crate::{bounded, race, unbounded, weak_variable};
use loom::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::rc::Rc;

const FIRST: usize = OBJECTS[0];
const SECOND: usize = OBJECTS[1];

/// Two objects with a reference each, and one weak variable.
struct Heap {
    table: WeakTable,
    kind: Kind,
    objects: [Object; 2],
    variable: &'static AtomicUsize,
}

impl Heap {
    fn new(kind: Kind, referent: usize) -> Rc<Self> {
        let (table, variable) = (WeakTable::new(), weak_variable());
        let heap = Self { table, kind, objects: Default::default(), variable };
        heap.store(referent);
        Rc::new(heap)
    }

    fn object(&self, address: usize) -> &Object {
        &self.objects[OBJECTS.iter().position(|&it| it == address).unwrap()]
    }

    fn store(&self, new: usize) {
        let admit = || self.object(new).word().mark_weakly_referenced();
        self.table.store(self.variable, false, new, self.kind, admit);
    }

    fn try_retain(&self, address: usize) -> bool {
        self.object(address).memory.touch();
        self.object(address).try_retain()
    }

    fn load(&self) -> usize {
        let try_retain = |address| self.try_retain(address);
        if let Some(address) = self.table.load_quickly(self.variable, try_retain) {
            return address;
        }
        match self.table.load(self.variable, try_retain, |_| panic!("the object has no entry")) {
            Loaded::Done(address) => address,
            Loaded::Pinned(address, ticket) => {
                let is_retained = self.try_retain(address);
                if self.table.unpin(address, ticket).frees {
                    self.object(address).memory.free();
                }
                if is_retained { address } else { 0 }
            }
            Loaded::PinnedInRelease(..) | Loaded::GaveUp(..) => panic!("no release is intercepted"),
        }
    }

    fn load_and_release(&self) {
        match self.load() {
            0 => {}
            address => self.release(address),
        }
    }

    fn release(&self, address: usize) {
        let object = self.object(address);
        if let Release::Last { weakly_referenced } = object.give_up() {
            let cleared = if weakly_referenced {
                self.table.clear(address, || {})
            } else {
                Default::default()
            };
            assert_eq!(cleared.stray, None, "an entry had a stray variable");
            if !(cleared.has_readers && self.table.defer_free(address)) {
                object.memory.free();
            }
        }
    }

    fn expect_gone(&self, address: usize) {
        assert!(self.object(address).memory.is_freed());
        assert_ne!(self.variable.load(Relaxed), address, "the variable dangles");
    }

    /// Frees the object that the variable does not hold, which must not affect it; then the other.
    fn expect_one_registration(&self) {
        let winner = self.variable.load(Relaxed);
        self.release(FIRST + SECOND - winner);
        assert_eq!(self.variable.load(Relaxed), winner);
        self.release(winner);
        self.expect_gone(winner);
    }
}

fn check_load_against_last_release(kind: Kind) {
    unbounded(move || {
        let heap = Heap::new(kind, FIRST);
        race(&heap, [Heap::load_and_release, |heap| heap.release(FIRST)]);
        heap.expect_gone(FIRST);
    });
}

#[test]
fn a_load_retains_or_gives_nil() {
    check_load_against_last_release(Kind::Counted);
}

#[test]
fn a_pinned_load_frees_the_object_that_died_under_it() {
    check_load_against_last_release(Kind::Asked);
}

#[test]
fn a_pin_outlasts_its_variable() {
    unbounded(|| {
        let heap = Heap::new(Kind::Asked, FIRST);
        let forget_and_release = |heap: &Heap| {
            heap.store(0);
            heap.release(FIRST);
        };
        race(&heap, [Heap::load_and_release, forget_and_release]);
        heap.expect_gone(FIRST);
    });
}

#[test]
fn a_store_of_a_dying_object_is_refused_or_cleared() {
    unbounded(|| {
        let heap = Heap::new(Kind::Counted, 0);
        race(&heap, [|heap| heap.store(FIRST), |heap| heap.release(FIRST)]);
        heap.expect_gone(FIRST);
    });
}

#[test]
fn of_two_stores_one_stays_registered() {
    for referent in [0, FIRST] {
        unbounded(move || {
            let heap = Heap::new(Kind::Counted, referent);
            race(&heap, [|heap| heap.store(FIRST), |heap| heap.store(SECOND)]);
            heap.expect_one_registration();
        });
    }
}

#[test]
fn clearing_spares_a_variable_that_has_moved_on() {
    bounded(4, || {
        let heap = Heap::new(Kind::Counted, FIRST);
        let store = |heap: &Heap| heap.store(SECOND);
        race(&heap, [store, |heap| heap.release(FIRST), Heap::load_and_release]);
        heap.expect_gone(FIRST);
        assert_eq!(heap.variable.load(Relaxed), SECOND);
        heap.release(SECOND);
        heap.expect_gone(SECOND);
    });
}
