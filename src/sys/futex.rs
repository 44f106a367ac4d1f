//! Sleeping until another thread says that something has changed.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Holds no lock and no list of waiters, so it is sound in a forked child.
#[derive(Default)]
pub struct Event(AtomicU32);

impl Event {
    pub const fn new() -> Self {
        Self(AtomicU32::new(0))
    }

    /// Releases `guard` and sleeps until a wake that follows a change made under its lock.
    /// May return early.
    pub fn wait<Guard>(&self, guard: Guard) {
        let seen = self.0.load(Relaxed);
        drop(guard);
        self.futex(libc::FUTEX_WAIT, seen);
    }

    pub fn wake_one(&self) {
        self.wake(1);
    }

    pub fn wake_all(&self) {
        self.wake(i32::MAX as u32);
    }

    fn wake(&self, count: u32) {
        self.0.fetch_add(1, Relaxed);
        self.futex(libc::FUTEX_WAKE, count);
    }

    fn futex(&self, operation: i32, value: u32) {
        let operation = operation | libc::FUTEX_PRIVATE_FLAG;
        // SAFETY: the word is live for the call, and there is no timeout to read.
        unsafe { libc::syscall(libc::SYS_futex, self.0.as_ptr(), operation, value, 0usize) };
    }
}
