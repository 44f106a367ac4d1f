//! The life of objects: allocation, counts, pools, weak references, associations, blocks,
//! property accessors and `@synchronized`.
//!
//! No user code runs under a lock here. What must be retained while another thread could
//! release it is pinned under the lock and retained outside.

pub mod accessor;
pub mod allocate;
pub mod association;
pub mod block;
mod count_word;
pub mod handshake;
mod held;
mod marks;
pub mod monitor;
mod pins;
pub mod pool;
pub mod reference;
pub mod weak;
mod weak_table;

/// Drops what the threads that a fork left behind were holding.
pub extern "C" fn repair_after_fork() {
    monitor::release_all(|owner| owner != crate::sys::thread::current());
    weak::TABLE.forget_other_threads();
}
