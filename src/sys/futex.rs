//! Waiting for another thread: spin for a bounded time, then sleep in the kernel.
//!
//! A thread must never spin without bound. Under real-time scheduling it would keep the CPU from
//! the very thread that it is waiting for.

use super::keeping_errno;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

/// A few microseconds, which is longer than any lock is usually held.
const SPINS: usize = 100;

/// Returns true if `is_done` came to hold within a bounded spin.
pub(super) fn spin_until(mut is_done: impl FnMut() -> bool) -> bool {
    (0..SPINS).any(|_| {
        std::hint::spin_loop();
        is_done()
    })
}

fn futex(word: &AtomicU32, operation: i32, value: u32, timeout: Option<&libc::timespec>) {
    let operation = operation | libc::FUTEX_PRIVATE_FLAG;
    // SAFETY: the word and the timeout are live for the call.
    keeping_errno(|| unsafe {
        libc::syscall(libc::SYS_futex, word.as_ptr(), operation, value, timeout)
    });
}

/// Sleeps while `word` holds `value`, for at most `limit`, which is under a second.
pub(super) fn sleep_at_most(word: &AtomicU32, value: u32, limit: Duration) {
    let limit = libc::timespec { tv_sec: 0, tv_nsec: limit.subsec_nanos() as _ };
    futex(word, libc::FUTEX_WAIT, value, Some(&limit));
}

pub(super) fn wake(word: &AtomicU32, threads: u32) {
    futex(word, libc::FUTEX_WAKE, threads, None);
}

/// Returns once `is_done` holds. It suits rare waits: the thread that ends one wakes nobody, so
/// the waiter sleeps, for longer each time, and asks again.
#[cold]
pub fn wait_until(is_done: impl FnMut() -> bool) {
    wait_at_most(Duration::MAX, is_done);
}

/// Like `wait_until`, but gives up once its sleeps add up to `limit`, and then returns false. Time
/// spent stopped in a debugger does not count.
pub fn wait_at_most(mut limit: Duration, mut is_done: impl FnMut() -> bool) -> bool {
    const LONGEST: Duration = Duration::from_millis(10);
    let mut pause = Duration::from_micros(20);
    if !spin_until(&mut is_done) {
        while !is_done() {
            let Some(left) = limit.checked_sub(pause) else { return false };
            sleep_at_most(&AtomicU32::new(0), 0, pause);
            (limit, pause) = (left, LONGEST.min(pause * 2));
        }
    }
    true
}

/// Something that threads sleep on until another says that it has happened. It holds no lock and
/// no list of waiters, so it is sound in a forked child.
#[derive(Default)]
pub struct Event(AtomicU32);

impl Event {
    pub const fn new() -> Self {
        Self(AtomicU32::new(0))
    }

    /// The caller holds the lock that guards the awaited change.
    pub fn ticket(&self) -> u32 {
        self.0.load(Relaxed)
    }

    /// Sleeps until a wake that came after the ticket. It may return early.
    pub fn wait(&self, ticket: u32) {
        futex(&self.0, libc::FUTEX_WAIT, ticket, None);
    }

    pub fn wake_one(&self) {
        self.0.fetch_add(1, Relaxed);
        wake(&self.0, 1);
    }

    pub fn wake_all(&self) {
        self.0.fetch_add(1, Relaxed);
        wake(&self.0, i32::MAX as u32);
    }
}
