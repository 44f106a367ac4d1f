//! The life of objects: allocation, counts, pools, weak references, associations, blocks,
//! property accessors and `@synchronized`.
//!
//! No user code runs under a lock here. An object that must be sent a message while another
//! thread could release it is pinned under the lock, and sent the message outside.
//!
//! Each file imports only from the groups above its own.

// Protocols that know nothing of classes. The model checker runs these files.
mod count_word;
pub mod foundation_count;
mod pins;
mod weak_table;

pub mod foreign;

mod marks;
pub mod monitor;
mod pool_stack;
mod pool_token;
mod returned;
pub mod variable;

mod running_deallocs;
mod side_count;
pub mod storage;

pub mod count;

pub mod reference;

mod association_key;
mod own_count;

pub mod association;

pub mod weak;

pub mod dispose;

pub mod allocate;
pub mod block;

pub mod block_capture;
pub mod pool;

pub mod accessor;
pub mod handshake;

/// Must run before any object is made.
pub fn start() {
    // ThreadSanitizer must hear of every release, which the quick paths would not tell it of.
    crate::sys::sanitizer::is_present().then(count::disable_quick_paths);
}

/// Drops what the threads that a fork left behind were holding.
pub extern "C" fn repair_after_fork() {
    accessor::forget_other_threads();
    association::forget_other_threads();
    monitor::forget_other_threads();
    running_deallocs::forget_other_threads();
    reference::WEAK_TABLE.forget_other_threads();
}
