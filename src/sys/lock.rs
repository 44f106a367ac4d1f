//! Every lock of the runtime, in the order in which they may be taken.
//!
//! The list drives the debug build's order check and the fork handlers. No user code runs
//! under any of them, so a fork can always collect them all.

use super::keeping_errno;
use super::map::scatter;
use spin::mutex::{SpinMutex, SpinMutexGuard};
use std::cell::{Cell, UnsafeCell};
use std::mem::ManuallyDrop;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicUsize, Ordering::*};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::yield_now;

#[derive(Clone, Copy)]
pub enum Rank {
    Loader,
    Initialize,
    Classes,
    ClassNames,
    Selectors,
    Interned,
    Trampolines,
    Reports,
    /// Striped by address: weak references, associations, accessors and monitors.
    Objects,
    /// Striped by address: counts that do not fit in their object.
    Counts,
}

const MUTEX_RANKS: usize = Rank::Objects as usize;
const STRIPED_RANKS: usize = Rank::Counts as usize + 1 - MUTEX_RANKS;
pub const STRIPES: usize = 256;

#[repr(align(64))]
struct CacheLine<T>(T);

type Spin = SpinMutex<(), spin::relax::Yield>;

static MUTEXES: [Mutex<()>; MUTEX_RANKS] = [const { Mutex::new(()) }; MUTEX_RANKS];
static SPINS: [[CacheLine<Spin>; STRIPES]; STRIPED_RANKS] =
    [const { [const { CacheLine(Spin::new(())) }; STRIPES] }; STRIPED_RANKS];

thread_local! {
    static HELD_RANKS: Cell<u32> = const { Cell::new(0) };
    /// The thread is forking.
    static HOLDS_ALL: Cell<bool> = const { Cell::new(false) };
}

/// The debug build's record that this thread holds a rank.
struct Held(usize);

impl Held {
    #[inline]
    fn new(rank: usize) -> Self {
        if cfg!(debug_assertions) {
            let held = HELD_RANKS.get();
            assert!(held >> rank == 0, "lock order: rank {rank} taken under ranks {held:#b}");
            HELD_RANKS.set(held | 1 << rank);
        }
        Self(rank)
    }
}

impl Drop for Held {
    #[inline]
    fn drop(&mut self) {
        if cfg!(debug_assertions) {
            HELD_RANKS.set(HELD_RANKS.get() & !(1 << self.0));
        }
    }
}

/// Called before running user code or entering the dynamic loader.
#[inline]
#[track_caller]
pub fn assert_none_held() {
    debug_assert!(HELD_RANKS.get() == 0, "foreign code called under a runtime lock");
}

/// A value guarded by the mutex of its rank.
pub struct Locked<T>(Rank, UnsafeCell<T>);

// SAFETY: the value is reached only through a `Guard`.
unsafe impl<T: Send> Sync for Locked<T> {}

pub struct Guard<T: 'static> {
    value: &'static UnsafeCell<T>,
    _mutex: Option<MutexGuard<'static, ()>>,
    _held: Held,
}

/// Gives no guard to a thread that holds every lock: another library's fork handler may run then.
#[inline]
fn lock_mutex(rank: usize) -> Option<MutexGuard<'static, ()>> {
    #[cold]
    fn wait(mutex: &'static Mutex<()>) -> Option<MutexGuard<'static, ()>> {
        // A panic aborts, so no mutex is ever poisoned.
        (!HOLDS_ALL.get())
            .then(|| keeping_errno(|| mutex.lock().unwrap_or_else(PoisonError::into_inner)))
    }
    let mutex = &MUTEXES[rank % MUTEX_RANKS];
    mutex.try_lock().ok().or_else(|| wait(mutex))
}

/// Like `lock_mutex`.
#[inline]
fn lock_spin(spin: &'static Spin) -> Option<SpinGuard> {
    #[cold]
    fn wait(spin: &'static Spin) -> Option<SpinGuard> {
        (!HOLDS_ALL.get()).then(|| spin.lock())
    }
    spin.try_lock().or_else(|| wait(spin))
}

impl<T> Locked<T> {
    pub const fn new(rank: Rank, value: T) -> Self {
        assert!((rank as usize) < MUTEX_RANKS);
        Self(rank, UnsafeCell::new(value))
    }

    #[inline]
    pub fn lock(&'static self) -> Guard<T> {
        let rank = self.0 as usize;
        Guard { _held: Held::new(rank), _mutex: lock_mutex(rank), value: &self.1 }
    }
}

impl<T> Deref for Guard<T> {
    type Target = T;
    fn deref(&self) -> &T {
        // SAFETY: the guard holds the mutex.
        unsafe { &*self.value.get() }
    }
}

impl<T> DerefMut for Guard<T> {
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: the guard holds the mutex.
        unsafe { &mut *self.value.get() }
    }
}

/// One value for each stripe of addresses, so that work on unrelated objects rarely meets.
/// The rank is part of the type, so that finding a lock takes no load.
pub struct Striped<T, const RANK: usize = { Rank::Objects as usize }>(
    [CacheLine<UnsafeCell<Option<T>>>; STRIPES],
);

// SAFETY: a value is reached only while its stripe's lock is held.
unsafe impl<T: Send, const RANK: usize> Sync for Striped<T, RANK> {}

#[inline]
pub fn stripe_of(address: usize) -> usize {
    scatter(address) >> (usize::BITS - STRIPES.ilog2())
}

type SpinGuard = SpinMutexGuard<'static, (), spin::relax::Yield>;

impl<T: Default, const RANK: usize> Striped<T, RANK> {
    pub const fn new() -> Self {
        assert!(RANK >= MUTEX_RANKS);
        Self([const { CacheLine(UnsafeCell::new(None)) }; STRIPES])
    }

    #[inline]
    fn lock_stripe(&self, stripe: usize) -> (Option<SpinGuard>, *mut T) {
        let guard = lock_spin(&SPINS[RANK - MUTEX_RANKS][stripe].0);
        // SAFETY: the stripe's lock is held.
        (guard, unsafe { &mut *self.0[stripe].0.get() }.get_or_insert_default())
    }

    #[inline]
    fn with_stripe<R>(&self, stripe: usize, action: impl FnOnce(&mut T) -> R) -> R {
        let _held = Held::new(RANK);
        let (_guard, value) = self.lock_stripe(stripe);
        // SAFETY: the guard outlives the borrow.
        action(unsafe { &mut *value })
    }

    /// Runs a few instructions' worth of `action` on the stripe of `address`.
    #[inline]
    pub fn with<R>(&self, address: usize, action: impl FnOnce(&mut T) -> R) -> R {
        self.with_stripe(stripe_of(address), action)
    }

    /// Like `with`, but gives false if it would have to wait or set the stripe up. It makes no
    /// call, so a fast path that uses it saves no registers.
    #[inline(always)]
    pub fn try_with(&self, address: usize, action: impl FnOnce(&mut T) -> bool) -> bool {
        let stripe = stripe_of(address);
        let _held = Held::new(RANK);
        let Some(_guard) = SPINS[RANK - MUTEX_RANKS][stripe].0.try_lock() else { return false };
        // SAFETY: the stripe's lock is held.
        unsafe { &mut *self.0[stripe].0.get() }.as_mut().is_some_and(action)
    }

    /// Runs `action` on the stripes of both addresses; the second is `None` if they are one.
    #[inline]
    pub fn with_both<R>(
        &self,
        first: usize,
        second: usize,
        action: impl FnOnce(&mut T, Option<&mut T>) -> R,
    ) -> R {
        let (first, second) = (stripe_of(first), stripe_of(second));
        self.with_stripe(first.min(second), |low| {
            if first == second {
                return action(low, None);
            }
            let (_guard, high) = self.lock_stripe(first.max(second));
            // SAFETY: the guard outlives the borrow, and the stripes differ.
            let high = unsafe { &mut *high };
            if first < second { action(low, Some(high)) } else { action(high, Some(low)) }
        })
    }

    pub fn for_each(&self, mut action: impl FnMut(&mut T)) {
        (0..STRIPES).for_each(|stripe| self.with_stripe(stripe, &mut action));
    }
}

/// How many threads are in `holding_off_forks`, or else `FORKING`.
static FORK_GATE: AtomicUsize = AtomicUsize::new(0);
const FORKING: usize = usize::MAX;

/// For a call that takes a lock of libc's which `fork` does not reset.
pub fn holding_off_forks(action: impl FnOnce()) {
    while FORK_GATE.fetch_update(Acquire, Relaxed, |inside| inside.checked_add(1)).is_err() {
        if HOLDS_ALL.get() {
            return action();
        }
        yield_now();
    }
    action();
    FORK_GATE.fetch_sub(1, Release);
}

/// Makes `fork` wait for every lock, so that the child finds each structure whole.
pub fn guard_forks() {
    type All = ManuallyDrop<[Option<MutexGuard<'static, ()>>; MUTEX_RANKS]>;
    thread_local! {
        /// Has no destructor, so that a thread can fork even as it exits.
        static TAKEN: Cell<Option<All>> = const { Cell::new(None) };
    }
    extern "C" fn take_all() {
        while FORK_GATE.compare_exchange(0, FORKING, Acquire, Relaxed).is_err() {
            yield_now();
        }
        TAKEN.set(Some(ManuallyDrop::new(std::array::from_fn(lock_mutex))));
        SPINS.iter().flatten().for_each(|spin| std::mem::forget(spin.0.lock()));
        HOLDS_ALL.set(true);
    }
    unsafe extern "C" fn release_all() {
        HOLDS_ALL.set(false);
        // SAFETY: `take_all` took each of them on this thread.
        SPINS.iter().flatten().for_each(|spin| unsafe { spin.0.force_unlock() });
        drop(TAKEN.take().map(ManuallyDrop::into_inner));
        FORK_GATE.store(0, Release);
    }
    // SAFETY: the handlers pair up, and the library is never unloaded.
    unsafe { libc::pthread_atfork(Some(take_all), Some(release_all), Some(release_all)) };
}

/// Runs `repair` in each forked child, once the locks are free again.
pub fn in_forked_child(repair: extern "C" fn()) {
    // SAFETY: the library is never unloaded.
    unsafe { libc::pthread_atfork(None, None, Some(repair)) };
}
