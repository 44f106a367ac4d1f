//! Model checks of the runtime's own lock-free code, compiled against loom. `make loom` runs them.

#[allow(dead_code, reason = "the runtime uses the rest")]
#[path = "../../src"]
mod real {
    #[path = "model/cache.rs"]
    pub mod cache;
    #[path = "memory/count_word.rs"]
    pub mod count_word;
    #[path = "memory/foundation_count.rs"]
    pub mod foundation_count;
    #[path = "sys/layout.rs"]
    pub mod layout;
    #[path = "sys/map.rs"]
    pub mod map;
    #[path = "memory/pins.rs"]
    pub mod pins;
    #[path = "memory/weak_table.rs"]
    pub mod weak_table;
    #[path = "sys/word.rs"]
    pub mod word;
}

mod cache;
mod count;
mod foundation;
mod own_count;
mod sys;
mod weak;

use loom::cell::UnsafeCell;
use loom::sync::atomic::AtomicUsize;
use std::cell::Cell;
use std::rc::Rc;

thread_local! {
    static STARTS_IN_REVERSE: Cell<bool> = const { Cell::new(false) };
}

/// Runs each function on a thread of its own, and returns their results. Loom's threads are
/// coroutines, so `Rc` is enough, and unlike loom's `Arc` it adds no ordering.
fn race<S: 'static, R: 'static, const N: usize>(
    shared: &Rc<S>,
    threads: [fn(&S) -> R; N],
) -> [R; N] {
    fn in_order<T, const N: usize>(mut items: [T; N]) -> [T; N] {
        if STARTS_IN_REVERSE.get() {
            items.reverse();
        }
        items
    }
    let spawn = |thread: fn(&S) -> R| {
        let shared = shared.clone();
        loom::thread::spawn(move || thread(&shared))
    };
    in_order(in_order(threads).map(spawn).map(|thread| thread.join().unwrap()))
}

/// Loom remembers only an atomic's latest access, so a thread's own load can hide its store's
/// race with an earlier reader. Starting the threads in both orders finds such schedules.
fn explore(preemptions: Option<usize>, model: impl Fn() + Copy + Send + Sync + 'static) {
    for is_reversed in [false, true] {
        STARTS_IN_REVERSE.set(is_reversed);
        let mut builder = loom::model::Builder::new();
        builder.preemption_bound = builder.preemption_bound.or(preemptions);
        builder.check(model);
    }
}

fn unbounded(model: impl Fn() + Copy + Send + Sync + 'static) {
    explore(None, model);
}

/// For a model too large to exhaust. `LOOM_MAX_PREEMPTIONS` takes precedence.
fn bounded(preemptions: usize, model: fn()) {
    explore(Some(preemptions), model);
}

/// Ordinary memory. Loom fails a model in which a write is not ordered with another access.
#[derive(Default)]
struct Plain(UnsafeCell<usize>);

impl Plain {
    fn get(&self) -> usize {
        // SAFETY: loom panics instead of running an access that races.
        self.0.with(|value| unsafe { *value })
    }

    fn set(&self, new: usize) {
        // SAFETY: loom panics instead of running an access that races.
        self.0.with_mut(|value| unsafe { *value = new });
    }
}

/// An object's allocation. Every use must happen before the one `free`.
#[derive(Default)]
struct Allocation(Plain);

impl Allocation {
    fn is_freed(&self) -> bool {
        self.0.get() != 0
    }

    fn touch(&self) {
        assert!(!self.is_freed(), "a freed object was used");
    }

    fn free(&self) {
        self.touch();
        self.0.set(1);
    }
}

fn weak_variable() -> &'static AtomicUsize {
    Box::leak(Box::default())
}
