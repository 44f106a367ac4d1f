//! The recursive mutex and the condition that GCC's runtime offers to programs.

use std::cell::UnsafeCell;
use std::ffi::c_int;
use std::sync::atomic::{AtomicI32, AtomicUsize, Ordering::Relaxed};

/// Laid out as `struct objc_mutex`. Only the holder writes `owner` and `depth`.
#[repr(C)]
pub struct UserMutex {
    owner: AtomicUsize,
    depth: AtomicI32,
    backend: Box<UnsafeCell<libc::pthread_mutex_t>>,
}

/// Laid out as `struct objc_condition`.
#[repr(C)]
pub struct UserCondition {
    backend: Box<UnsafeCell<libc::pthread_cond_t>>,
}

pub fn thread_handle() -> usize {
    // SAFETY: the call has no preconditions.
    unsafe { libc::pthread_self() as usize }
}

impl UserMutex {
    pub fn new() -> Self {
        let backend = Box::new(UnsafeCell::new(libc::PTHREAD_MUTEX_INITIALIZER));
        Self { owner: AtomicUsize::new(0), depth: AtomicI32::new(0), backend }
    }

    fn is_mine(&self) -> bool {
        self.owner.load(Relaxed) == thread_handle()
    }

    /// Returns the new depth, or `None` if the mutex is busy and `wait` is false.
    pub fn lock(&self, wait: bool) -> Option<c_int> {
        let lock = if wait { libc::pthread_mutex_lock } else { libc::pthread_mutex_trylock };
        // SAFETY: the mutex is initialized, and boxed so that it never moves.
        if !self.is_mine() && unsafe { lock(self.backend.get()) } != 0 {
            return None;
        }
        self.owner.store(thread_handle(), Relaxed);
        Some(self.depth.fetch_add(1, Relaxed) + 1)
    }

    /// Returns the remaining depth, or `None` if this thread does not hold the mutex.
    pub fn unlock(&self) -> Option<c_int> {
        let depth = self.is_mine().then(|| self.depth.fetch_sub(1, Relaxed) - 1)?;
        if depth == 0 {
            self.owner.store(0, Relaxed);
            // SAFETY: this thread holds the mutex.
            unsafe { libc::pthread_mutex_unlock(self.backend.get()) };
        }
        Some(depth)
    }
}

impl UserCondition {
    pub fn new() -> Self {
        Self { backend: Box::new(UnsafeCell::new(libc::PTHREAD_COND_INITIALIZER)) }
    }

    /// Fails unless this thread holds `mutex` exactly once.
    pub fn wait(&self, mutex: &UserMutex) -> Option<c_int> {
        if !mutex.is_mine() || mutex.depth.load(Relaxed) != 1 {
            return None;
        }
        mutex.depth.store(0, Relaxed);
        mutex.owner.store(0, Relaxed);
        // SAFETY: both are initialized, and this thread holds the mutex.
        unsafe { libc::pthread_cond_wait(self.backend.get(), mutex.backend.get()) };
        mutex.owner.store(thread_handle(), Relaxed);
        mutex.depth.store(1, Relaxed);
        Some(0)
    }

    pub fn wake(&self, all: bool) -> c_int {
        let wake = if all { libc::pthread_cond_broadcast } else { libc::pthread_cond_signal };
        // SAFETY: the condition is initialized.
        unsafe { wake(self.backend.get()) }
    }
}

impl Drop for UserCondition {
    fn drop(&mut self) {
        // SAFETY: the condition is initialized. The call waits for woken threads to leave it.
        unsafe { libc::pthread_cond_destroy(self.backend.get()) };
    }
}
