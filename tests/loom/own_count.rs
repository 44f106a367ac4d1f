//! The weak table with an object that keeps its own count, as src/memory/own_count.rs joins them.

use crate::real::weak_table::{Kind, Loaded, Releasing, WeakTable};
use crate::sys::lock::OBJECTS;
use crate::{Allocation, bounded, race, weak_variable};
use loom::sync::atomic::{AtomicUsize, Ordering::*};
use std::rc::Rc;

const OBJECT: usize = OBJECTS[0];

/// One object, whose `-retain` would revive it at any time, and one weak variable.
struct Heap {
    table: WeakTable,
    references: AtomicUsize,
    memory: Allocation,
    variable: &'static AtomicUsize,
}

impl Heap {
    fn with_references(count: usize) -> Rc<Self> {
        let (table, variable) = (WeakTable::new(), weak_variable());
        Rc::new(Self { table, references: count.into(), memory: Allocation::default(), variable })
    }

    fn store(&self, object: usize) {
        assert!(self.table.store(self.variable, false, object, Kind::Intercepted, || true));
    }

    fn release(&self) {
        let ticket = match self.table.begin_release(OBJECT) {
            Releasing::Deferred => return,
            Releasing::Nested => panic!("no release is inside another"),
            Releasing::Pinned(ticket) => ticket,
        };
        self.memory.touch();
        if self.references.fetch_sub(1, AcqRel) == 1 {
            let (_, ticket) = self.table.begin_dealloc(OBJECT, || {});
            self.memory.free();
            self.table.unpin(OBJECT, ticket);
        }
        self.table.unpin(OBJECT, ticket);
    }

    fn load_and_release(&self) {
        let counted = |_| panic!("the runtime does not count this object");
        if let Loaded::Pinned(_, ticket) = self.table.load(self.variable, counted, counted) {
            self.memory.touch();
            assert_ne!(self.references.fetch_add(1, Relaxed), 0, "a dead object was revived");
            (0..=self.table.unpin(OBJECT, ticket).releases).for_each(|_| self.release());
        }
    }

    fn expect_gone(&self) {
        assert!(self.memory.is_freed(), "the object leaked");
        assert_eq!(self.variable.load(Relaxed), 0, "the variable dangles");
    }
}

#[test]
fn a_load_never_revives() {
    bounded(4, || {
        let heap = Heap::with_references(1);
        heap.store(OBJECT);
        race(&heap, [Heap::release, Heap::load_and_release]);
        heap.expect_gone();
    });
}

#[test]
fn a_first_store_races_the_last_releases() {
    bounded(2, || {
        let heap = Heap::with_references(2);
        let store_and_release = |heap: &Heap| {
            heap.store(OBJECT);
            heap.release();
        };
        race(&heap, [store_and_release, Heap::release, Heap::load_and_release]);
        heap.expect_gone();
    });
}

#[test]
fn a_waiting_load_outlasts_its_variable() {
    bounded(2, || {
        let heap = Heap::with_references(1);
        heap.store(OBJECT);
        race(&heap, [Heap::release, |heap| heap.store(0), Heap::load_and_release]);
        heap.expect_gone();
    });
}
