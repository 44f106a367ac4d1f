//! Monitors: the recursive locks behind `@synchronized`, each named by an address.
//!
//! Each stripe of addresses has one thin lock, which a single compare-and-swap takes or leaves.
//! Anything more goes in the stripe's table: a second monitor, a recursive entry, or a waiter.
//! While the table is in use a bit of the thin lock says so, which makes both swaps fail. A
//! monitor takes memory only while it is held or awaited.

use crate::sys::atomic::{AtomicUsize, Ordering::*, ReplaceIf};
use crate::sys::futex::Event;
use crate::sys::lock::{STRIPES, Striped, stripe_of};
use crate::sys::map::SmallMap;
use crate::sys::sanitizer;
use crate::sys::thread::{self, Slot, ThreadId, ThreadState};
use std::cell::Cell;
use std::sync::Arc;

const TABLE_IN_USE: usize = 1;

#[repr(align(64))]
struct ThinLock {
    /// The key of the monitor that is held, which is even, or zero; and `TABLE_IN_USE`.
    key: AtomicUsize,
    /// The holder, or zero while it is arriving or leaving. No other running thread writes this.
    owner: AtomicUsize,
}

#[derive(Default)]
struct Monitor {
    /// `None` if the monitor is free, or is held through the thin lock.
    owner: Option<ThreadId>,
    depth: usize,
    waiters: usize,
    released: Option<Arc<Event>>,
}

static THIN_LOCKS: [ThinLock; STRIPES] =
    [const { ThinLock { key: AtomicUsize::new(0), owner: AtomicUsize::new(0) } }; STRIPES];
static TABLES: Striped<SmallMap<Monitor>> = Striped::new();

/// How many times this thread has entered and not left.
#[derive(Default)]
struct Entered(Cell<usize>);

// SAFETY: no other type names this slot.
unsafe impl ThreadState for Entered {
    const SLOT: Slot = Slot::Monitors;

    /// Not every compiler's `@synchronized` unlocks when `pthread_exit` passes through it.
    fn on_exit(&self) {
        if self.0.get() != 0 {
            release_where(|owner| owner == thread::current().number());
        }
    }
}

impl ThinLock {
    #[inline(always)]
    fn of(key: usize) -> &'static Self {
        &THIN_LOCKS[stripe_of(key)]
    }

    #[inline(always)]
    fn is_mine(&self) -> bool {
        self.owner.load(Relaxed) == thread::current().number()
    }

    /// Keeps both swaps from succeeding, and returns the key that is held, or zero. The caller
    /// holds the table's lock.
    fn freeze(&self) -> usize {
        self.key.fetch_or(TABLE_IN_USE, Acquire) & !TABLE_IN_USE
    }

    /// Frees a frozen lock.
    fn vacate(&self) {
        self.owner.store(0, Relaxed);
        self.key.store(TABLE_IN_USE, Relaxed);
    }

    /// Undoes `freeze` if the table is empty.
    fn thaw(&self, table: &SmallMap<Monitor>) {
        if table.is_empty() {
            self.key.fetch_and(!TABLE_IN_USE, Release);
        }
    }
}

/// `key` is not zero.
#[inline(always)]
pub fn enter(key: usize) {
    let thin = ThinLock::of(key);
    // ThreadSanitizer sees only what is done under the table's lock.
    let may_be_thin = key & TABLE_IN_USE == 0 && !sanitizer::is_present();
    match Entered::existing() {
        Some(entered) if may_be_thin && thin.key.replace_if(0, key, Acquire) => {
            thin.owner.store(thread::current().number(), Relaxed);
            entered.0.update(|count| count + 1);
        }
        _ => enter_through_table(key),
    }
}

#[inline(never)]
fn enter_through_table(key: usize) {
    let (thin, me, mut has_waited) = (ThinLock::of(key), thread::current(), false);
    let mut try_enter = |table: &mut SmallMap<Monitor>| {
        let is_thin = thin.freeze() == key;
        let monitor = table.get_or_insert_with(key, Monitor::default);
        monitor.waiters -= usize::from(std::mem::replace(&mut has_waited, true));
        if is_thin && thin.is_mine() {
            thin.vacate();
            (monitor.owner, monitor.depth) = (Some(me), 1);
        } else if is_thin || monitor.owner.is_some_and(|owner| owner != me) {
            monitor.waiters += 1;
            let released = monitor.released.get_or_insert_default();
            return Some((released.ticket(), released.clone()));
        }
        (monitor.owner, monitor.depth) = (Some(me), monitor.depth + 1);
        None
    };
    while let Some((ticket, released)) = TABLES.with(key, &mut try_enter) {
        released.wait(ticket);
    }
    Entered::with(|entered| entered.0.update(|count| count + 1));
}

#[inline(always)]
fn count_exit() -> bool {
    Entered::with(|entered| entered.0.update(|count| count.wrapping_sub(1)));
    true
}

/// Fails if this thread does not hold the monitor.
#[inline(always)]
pub fn exit(key: usize) -> bool {
    let thin = ThinLock::of(key);
    if key & TABLE_IN_USE == 0 && thin.is_mine() {
        thin.owner.store(0, Relaxed);
        if thin.key.replace_if(key, 0, Release) {
            return count_exit();
        }
        thin.owner.store(thread::current().number(), Relaxed);
    }
    exit_through_table(key)
}

#[inline(never)]
fn exit_through_table(key: usize) -> bool {
    let thin = ThinLock::of(key);
    let mut released = None;
    let was_held = TABLES.with(key, |table| {
        let is_thin = thin.freeze() == key && thin.is_mine();
        is_thin.then(|| thin.vacate());
        let monitor = table.get(key);
        let monitor = monitor.filter(|it| is_thin || it.owner == Some(thread::current()));
        let was_held = is_thin || monitor.is_some();
        if let Some(monitor) = monitor {
            monitor.depth -= usize::from(!is_thin);
            if monitor.depth == 0 {
                monitor.owner = None;
                released = monitor.released.clone().filter(|_| monitor.waiters != 0);
                released.is_none().then(|| table.remove(key));
            }
        }
        thin.thaw(table);
        was_held
    });
    released.inspect(|released| released.wake_one());
    was_held && count_exit()
}

/// Frees every monitor whose holder has gone, and wakes a waiter of each.
fn release_where(is_gone: impl Fn(usize) -> bool) {
    let mut thin_locks = THIN_LOCKS.iter();
    TABLES.for_each(|table| {
        let thin = thin_locks.next().expect("there is one for each stripe");
        if thin.freeze() != 0 && is_gone(thin.owner.load(Relaxed)) {
            thin.vacate();
        }
        table.retain(|_, monitor| {
            if monitor.owner.is_some_and(|owner| is_gone(owner.number())) {
                (monitor.owner, monitor.depth) = (None, 0);
            }
            monitor
                .released
                .iter()
                .filter(|_| monitor.owner.is_none())
                .for_each(|it| it.wake_one());
            monitor.owner.is_some() || monitor.waiters != 0
        });
        thin.thaw(table);
    });
}

/// Forgets the holders and the waiters that a fork left behind.
pub(super) fn forget_other_threads() {
    TABLES.for_each(|table| {
        table.retain(|_, monitor| {
            monitor.waiters = 0;
            true
        });
    });
    release_where(|owner| owner != thread::current().number());
}
