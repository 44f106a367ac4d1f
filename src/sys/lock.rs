//! Every lock of the runtime, in the order in which they may be taken.
//!
//! The list drives the debug build's order check and the fork handlers. No user code runs
//! under any of these locks, so a fork can always collect them all.

use super::futex::wait_until;
use super::map::scatter;
use super::mutex::Mutex;
use super::sanitizer;
use std::cell::{Cell, UnsafeCell};
use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicUsize, Ordering::*};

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

const SINGLE_RANKS: usize = Rank::Objects as usize;
const STRIPED_RANKS: usize = Rank::Counts as usize + 1 - SINGLE_RANKS;
pub const STRIPES: usize = 256;

/// `STRIPES` mutexes for each striped rank, then one for each single rank.
static MUTEXES: [Mutex; SINGLE_RANKS + STRIPED_RANKS * STRIPES] = [const { Mutex::new() }; _];

thread_local! {
    /// A bit for each rank that this thread holds. Only the debug build keeps it.
    static HELD_RANKS: Cell<u32> = const { Cell::new(0) };
    /// This thread is forking, and holds every lock.
    static IS_FORKING: Cell<bool> = const { Cell::new(false) };
}

/// The debug build's record that this thread holds a rank.
struct RankHeld(usize);

impl RankHeld {
    #[inline(always)]
    fn new(rank: usize) -> Self {
        if cfg!(debug_assertions) {
            let held = HELD_RANKS.get();
            assert!(held >> rank == 0, "lock order: rank {rank} taken under ranks {held:#b}");
            HELD_RANKS.set(held | 1 << rank);
        }
        Self(rank)
    }
}

impl Drop for RankHeld {
    #[inline(always)]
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

/// Unlocks its mutex when it is dropped.
struct Unlock(&'static Mutex);

impl Unlock {
    /// Locks `mutex` for work on `subject`, which is an address or zero. ThreadSanitizer is told
    /// that all work on one subject is ordered.
    #[inline(always)]
    fn after_locking(mutex: &'static Mutex, subject: usize) -> Self {
        Self(if mutex.lock_quickly() { mutex } else { Self::lock_slowly(mutex, subject) })
    }

    /// Returns the mutex to unlock afterwards.
    #[cold]
    extern "C" fn lock_slowly(mutex: &'static Mutex, subject: usize) -> &'static Mutex {
        static UNUSED: Mutex = Mutex::new();
        if mutex.is_held_by_this_thread() {
            // Another library's fork handler may call the runtime while ours holds every lock.
            if IS_FORKING.get() {
                return &UNUSED;
            }
            fatal!("a signal handler called the runtime while the interrupted code held its lock");
        }
        mutex.lock();
        if subject != 0 {
            sanitizer::acquire(subject);
            sanitizer::release(subject);
        }
        mutex
    }
}

impl Drop for Unlock {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.unlock();
    }
}

/// A value guarded by the mutex of its rank.
pub struct Locked<T>(Rank, UnsafeCell<T>);

// SAFETY: the value is reached only through a `Guard`.
unsafe impl<T: Send> Sync for Locked<T> {}

pub struct Guard<T: 'static> {
    value: &'static UnsafeCell<T>,
    _mutex: SharedUnlock,
    _rank: RankHeld,
}

/// Like `Unlock`, but all its many users share one copy of the code.
struct SharedUnlock(&'static Mutex);

impl SharedUnlock {
    #[inline(never)]
    extern "C" fn after_locking(mutex: &'static Mutex) -> &'static Mutex {
        std::mem::ManuallyDrop::new(Unlock::after_locking(mutex, 0)).0
    }
}

impl Drop for SharedUnlock {
    #[inline(never)]
    fn drop(&mut self) {
        self.0.unlock();
    }
}

impl<T> Locked<T> {
    pub const fn new(rank: Rank, value: T) -> Self {
        assert!((rank as usize) < SINGLE_RANKS);
        Self(rank, UnsafeCell::new(value))
    }

    #[inline]
    pub fn lock(&'static self) -> Guard<T> {
        let rank = self.0 as usize % SINGLE_RANKS;
        let _rank = RankHeld::new(rank);
        let _mutex =
            SharedUnlock(SharedUnlock::after_locking(&MUTEXES[STRIPED_RANKS * STRIPES + rank]));
        Guard { value: &self.1, _mutex, _rank }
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

/// One stripe's value, which is made at its first use. Until then every byte is zero, so that a
/// table takes no room in the library's file.
#[repr(align(64))]
struct Stripe<T> {
    is_made: bool,
    value: MaybeUninit<T>,
}

impl<T: Default> Stripe<T> {
    #[inline(always)]
    fn get(&mut self) -> &mut T {
        #[cold]
        extern "C" fn make<T: Default>(stripe: &mut Stripe<T>) {
            stripe.value.write(T::default());
            stripe.is_made = true;
        }
        if !self.is_made {
            make(self);
        }
        // SAFETY: the flag says that the value has been written.
        unsafe { self.value.assume_init_mut() }
    }
}

/// One value for each stripe of addresses, so that work on unrelated objects rarely shares a
/// lock. The rank is part of the type, so that finding the lock takes no load.
pub struct Striped<T, const RANK: usize = { Rank::Objects as usize }>(
    [UnsafeCell<Stripe<T>>; STRIPES],
);

// SAFETY: a value is reached only while its stripe's lock is held.
unsafe impl<T: Send, const RANK: usize> Sync for Striped<T, RANK> {}

#[inline(always)]
pub fn stripe_of(address: usize) -> usize {
    scatter(address) >> (usize::BITS - STRIPES.ilog2())
}

impl<T: Default, const RANK: usize> Striped<T, RANK> {
    pub const fn new() -> Self {
        assert!(RANK >= SINGLE_RANKS);
        Self(
            [const { UnsafeCell::new(Stripe { is_made: false, value: MaybeUninit::zeroed() }) }; _],
        )
    }

    #[inline(always)]
    fn mutex(stripe: usize) -> &'static Mutex {
        &MUTEXES[(RANK - SINGLE_RANKS) * STRIPES + stripe]
    }

    /// The caller has told the order check of this rank.
    #[inline(always)]
    fn with_stripe<R>(&self, stripe: usize, subject: usize, action: impl FnOnce(&mut T) -> R) -> R {
        let _mutex = Unlock::after_locking(Self::mutex(stripe), subject);
        // SAFETY: the stripe's lock is held until the borrow has ended.
        action(unsafe { &mut *self.0[stripe].get() }.get())
    }

    /// Runs `action`, which is short, on the stripe of `address`.
    #[inline(always)]
    pub fn with<R>(&self, address: usize, action: impl FnOnce(&mut T) -> R) -> R {
        let _rank = RankHeld::new(RANK);
        self.with_stripe(stripe_of(address), address, action)
    }

    /// Like `with`, for an action that needs only the lock.
    #[inline(always)]
    pub fn while_locked<R>(&self, address: usize, action: impl FnOnce() -> R) -> R {
        let _rank = RankHeld::new(RANK);
        let _mutex = Unlock::after_locking(Self::mutex(stripe_of(address)), address);
        action()
    }

    /// Like `while_locked`, for two addresses, which may share a lock.
    #[inline(always)]
    pub fn while_both_locked<R>(
        &self,
        [first, second]: [usize; 2],
        action: impl FnOnce() -> R,
    ) -> R {
        let _rank = RankHeld::new(RANK);
        let (mut low, mut high) = ((stripe_of(first), first), (stripe_of(second), second));
        if low.0 > high.0 {
            (low, high) = (high, low);
        }
        let lock = |(stripe, address)| Unlock::after_locking(Self::mutex(stripe), address);
        let _low = lock(low);
        let _high = (low.0 != high.0).then(|| lock(high));
        if low.0 == high.0 && low.1 != high.1 && sanitizer::is_present() {
            sanitizer::acquire(high.1);
            sanitizer::release(high.1);
        }
        action()
    }

    /// Runs `action` on the stripes of both addresses. The second is `None` if they are one.
    #[inline(always)]
    pub fn with_both<R>(
        &self,
        first: usize,
        second: usize,
        action: impl FnOnce(&mut T, Option<&mut T>) -> R,
    ) -> R {
        let (one, other) = (stripe_of(first), stripe_of(second));
        // SAFETY: both locks are held until the borrows have ended, and the stripes differ.
        let value = |stripe: usize| unsafe { &mut *self.0[stripe].get() }.get();
        self.while_both_locked(
            [first, second],
            #[inline(always)]
            || action(value(one), (one != other).then(|| value(other))),
        )
    }

    /// Whether this is a signal handler whose interrupted code holds the lock of `address`.
    pub fn is_interrupted_at(&self, address: usize) -> bool {
        Self::mutex(stripe_of(address)).is_held_by_this_thread()
    }

    pub fn for_each(&self, mut action: impl FnMut(&mut T)) {
        let _rank = RankHeld::new(RANK);
        (0..STRIPES).for_each(|stripe| self.with_stripe(stripe, 0, &mut action));
    }
}

/// How many threads are in `holding_off_forks`, or else `FORKING`.
static FORK_GATE: AtomicUsize = AtomicUsize::new(0);
const FORKING: usize = usize::MAX;

/// Runs a call that takes a lock of libc's which `fork` does not reset.
pub fn holding_off_forks(action: impl FnOnce()) {
    if IS_FORKING.get() {
        return action();
    }
    let enter = || FORK_GATE.fetch_update(Acquire, Relaxed, |inside| inside.checked_add(1)).is_ok();
    if !enter() {
        wait_until(enter);
    }
    action();
    FORK_GATE.fetch_sub(1, Release);
}

/// Makes `fork` wait for every lock, so that the child finds each structure whole.
pub fn guard_forks() {
    extern "C" fn lock_all() {
        wait_until(|| FORK_GATE.compare_exchange(0, FORKING, Acquire, Relaxed).is_ok());
        let (striped, single) = MUTEXES.split_at(STRIPED_RANKS * STRIPES);
        for mutex in single.iter().chain(striped) {
            std::mem::forget(Unlock::after_locking(mutex, 0));
        }
        IS_FORKING.set(true);
    }
    extern "C" fn unlock_all() {
        IS_FORKING.set(false);
        MUTEXES.iter().for_each(Mutex::unlock);
        FORK_GATE.store(0, Release);
    }
    // SAFETY: the handlers pair up, and the library is never unloaded.
    unsafe { libc::pthread_atfork(Some(lock_all), Some(unlock_all), Some(unlock_all)) };
}

/// Runs `repair` in each forked child, once the locks are free again.
pub fn in_forked_child(repair: extern "C" fn()) {
    // SAFETY: the library is never unloaded.
    unsafe { libc::pthread_atfork(None, None, Some(repair)) };
}
