//! The weak table with a Foundation's count, joined as src/memory/reference.rs joins them.

use crate::real::count_word::Release;
use crate::real::foundation_count::FoundationCount;
use crate::real::weak_table::{Kind, Loaded, WeakTable};
use crate::sys::lock::OBJECTS;
use crate::{Allocation, bounded, race, unbounded, weak_variable};
use loom::sync::atomic::{AtomicI32, AtomicU8, AtomicUsize, Ordering::Relaxed};
use std::rc::Rc;

const OBJECT: usize = OBJECTS[0];

/// One object and one weak variable.
struct Heap {
    table: WeakTable,
    extra: AtomicI32,
    marks: AtomicU8,
    memory: Allocation,
    variable: &'static AtomicUsize,
}

impl Heap {
    fn with_references(count: i32) -> Rc<Self> {
        let (extra, marks) = (AtomicI32::new(count - 1), AtomicU8::new(0));
        let (table, variable) = (WeakTable::new(), weak_variable());
        Rc::new(Self { table, extra, marks, memory: Allocation::default(), variable })
    }

    fn count(&self) -> FoundationCount<'_> {
        self.memory.touch();
        FoundationCount { extra: &self.extra, marks: &self.marks }
    }

    fn store(&self) {
        let admit = || {
            let count = self.count();
            (!count.is_dying()).then(|| count.mark_weakly_referenced()).is_some()
        };
        assert!(self.table.store(self.variable, false, OBJECT, Kind::Counted, admit));
    }

    /// Says whether the object was there.
    fn load_and_release(&self) -> bool {
        let is_loaded = self.table.load_quickly(self.variable, |_| self.count().try_add());
        let is_loaded = is_loaded.unwrap_or_else(|| {
            let try_retain = |_| !self.count().is_dying() && self.count().retain();
            match self.table.load(self.variable, try_retain, |_| panic!("it has no entry")) {
                Loaded::Done(address) => address,
                _ => panic!("a counted object was pinned"),
            }
        }) != 0;
        is_loaded.then(|| self.release()).is_some()
    }

    fn release(&self) {
        let count = self.count();
        match count.release() {
            Release::Survives => {}
            Release::Unbalanced => panic!("a reference was lost"),
            Release::Last { weakly_referenced } => {
                weakly_referenced.then(|| self.table.clear(OBJECT, || {}));
                count.finish_release();
                self.memory.free();
            }
        }
    }

    fn expect_gone(&self) {
        assert!(self.memory.is_freed(), "the object leaked");
        assert_eq!(self.variable.load(Relaxed), 0, "the variable dangles");
    }
}

#[test]
fn a_first_store_races_the_last_releases() {
    bounded(3, || {
        let heap = Heap::with_references(2);
        let store_and_release = |heap: &Heap| {
            heap.store();
            heap.release();
        };
        race(&heap, [store_and_release, Heap::release, |heap| _ = heap.load_and_release()]);
        heap.expect_gone();
    });
}

#[test]
fn nil_stays_nil() {
    bounded(2, || {
        let heap = Heap::with_references(1);
        heap.store();
        let load_twice = |heap: &Heap| assert!(heap.load_and_release() >= heap.load_and_release());
        race(&heap, [Heap::release, load_twice, |heap| _ = heap.load_and_release()]);
        heap.expect_gone();
    });
}

#[test]
fn a_live_object_never_loads_as_nil() {
    unbounded(|| {
        let heap = Heap::with_references(2);
        heap.store();
        let load_as_owner = |heap: &Heap| {
            assert!(heap.load_and_release());
            heap.release();
        };
        race(&heap, [Heap::release, load_as_owner]);
        heap.expect_gone();
    });
}
