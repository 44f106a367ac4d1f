//! The one kind of lock that the runtime uses. `lock.rs` lists the instances.
//!
//! Locking is one compare-and-swap, or a plain store while the process has one thread. Unlocking
//! is a plain store, followed by a look for sleepers. With no barrier between those two, a thread
//! that is just going to sleep can be missed, so each sleep has a time limit.

use super::atomic::{AtomicU32, AtomicUsize, Ordering::*, compiler_fence, is_single_threaded};
use super::{futex, sanitizer, thread};
use std::time::Duration;

/// The longest that a missed wake-up can delay a thread.
const LONGEST_SLEEP: Duration = Duration::from_millis(2);

const HAS_SLEEPERS: u32 = 1;
/// Set for good once ThreadSanitizer has been told of the mutex, so that it hears of each unlock.
const SANITIZED: u32 = 2;

/// The owner word of a free mutex. Under ThreadSanitizer it is a number that no owner has, so that
/// every lock takes the slow path, which tells the sanitizer.
static FREE_TO_TAKE_QUICKLY: AtomicUsize = AtomicUsize::new(0);

pub(super) fn start() {
    FREE_TO_TAKE_QUICKLY.store(sanitizer::is_present().into(), Relaxed);
}

/// Each has a cache line to itself.
#[repr(align(64))]
pub(super) struct Mutex {
    /// The thread that holds the mutex, or zero.
    owner: AtomicUsize,
    /// Nonzero if unlocking has more to do. Sleepers wait on this word.
    attention: AtomicU32,
}

impl Mutex {
    pub const fn new() -> Self {
        Self { owner: AtomicUsize::new(0), attention: AtomicU32::new(0) }
    }

    #[inline(always)]
    fn try_take(&self) -> bool {
        self.take_if_owner_is(0)
    }

    #[inline(always)]
    fn take_if_owner_is(&self, owner: usize) -> bool {
        self.owner.compare_exchange(owner, thread::current().number(), Acquire, Relaxed).is_ok()
    }

    /// Locks the mutex if that needs no waiting, and says whether it did.
    #[inline(always)]
    pub fn lock_quickly(&self) -> bool {
        if !is_single_threaded() {
            return self.take_if_owner_is(FREE_TO_TAKE_QUICKLY.load(Relaxed));
        }
        let is_free = self.owner.load(Relaxed) == 0;
        if is_free {
            self.owner.store(thread::current().number(), Relaxed);
            compiler_fence(SeqCst);
        }
        is_free
    }

    pub fn is_held_by_this_thread(&self) -> bool {
        self.owner.load(Relaxed) == thread::current().number()
    }

    /// Locks the mutex, which this thread does not hold, however long that takes.
    pub fn lock(&self) {
        if !futex::spin_until(|| self.owner.load(Relaxed) == 0 && self.try_take()) {
            // The bit is set again after each wake-up, since others may still be asleep.
            loop {
                let attention = self.attention.fetch_or(HAS_SLEEPERS, SeqCst) | HAS_SLEEPERS;
                if self.try_take() {
                    break;
                }
                futex::sleep_at_most(&self.attention, attention, LONGEST_SLEEP);
            }
        }
        if sanitizer::is_present() && !is_single_threaded() {
            self.attention.fetch_or(SANITIZED, Relaxed);
            sanitizer::ignore_accesses(true);
        }
    }

    /// The calling thread holds the mutex.
    #[inline(always)]
    pub fn unlock(&self) {
        self.owner.store(0, Release);
        compiler_fence(SeqCst);
        if self.attention.load(Relaxed) != 0 {
            self.finish_unlock();
        }
    }

    #[cold]
    extern "C" fn finish_unlock(&self) {
        let attention = self.attention.fetch_and(!HAS_SLEEPERS, Relaxed);
        if attention & HAS_SLEEPERS != 0 {
            futex::wake(&self.attention, 1);
        }
        if attention & SANITIZED != 0 && !is_single_threaded() {
            sanitizer::ignore_accesses(false);
        }
    }
}
