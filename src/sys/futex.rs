//! Sleeping until another thread says that something has changed.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Holds no lock and no list of waiters, so it is sound in a forked child.
#[derive(Default)]
pub struct Event(AtomicU32);

impl Event {
    pub const fn new() -> Self {
        Self(AtomicU32::new(0))
    }

    /// To be taken under the lock that guards the awaited change.
    pub fn ticket(&self) -> u32 {
        self.0.load(Relaxed)
    }

    /// Sleeps until a wake that came after the ticket. May return early.
    pub fn wait(&self, ticket: u32) {
        self.futex(libc::FUTEX_WAIT, ticket);
    }

    pub fn wake_all(&self) {
        self.0.fetch_add(1, Relaxed);
        self.futex(libc::FUTEX_WAKE, i32::MAX as u32);
    }

    fn futex(&self, operation: i32, value: u32) {
        let operation = operation | libc::FUTEX_PRIVATE_FLAG;
        // SAFETY: the word is live for the call, and there is no timeout to read.
        super::keeping_errno(|| unsafe {
            libc::syscall(libc::SYS_futex, self.0.as_ptr(), operation, value, 0usize)
        });
    }
}
