//! Atomic operations that cost nothing extra while the process has one thread.
//!
//! The lock-free protocols import all their atomics from here, so that the model checker can
//! supply its own.

use std::cell::UnsafeCell;
pub use std::sync::atomic::*;

unsafe extern "C" {
    /// glibc clears this before it starts a second thread, and only the first thread writes it.
    static __libc_single_threaded: UnsafeCell<u8>;
}

#[inline(always)]
pub fn is_single_threaded() -> bool {
    // SAFETY: the byte changes only while no other thread exists to read it.
    unsafe { *__libc_single_threaded.get() != 0 }
}

/// A jump costs nothing beside an atomic instruction, so the other path is the straight one.
#[cold]
#[inline(always)]
fn lay_out_of_line() {}

/// Compare-and-swap for a word that may need no protection from other threads.
pub trait ReplaceIf {
    type Value;

    /// For a word that only this thread and its signal handlers use.
    fn replace_locally_if(&self, old: Self::Value, new: Self::Value) -> bool;

    /// For a word that any thread may use. `ordering` applies if the word is replaced.
    fn replace_if(&self, old: Self::Value, new: Self::Value, ordering: Ordering) -> bool;
}

macro_rules! replace_if {
    ($atomic:ty, $value:ty, $local:path) => {
        impl ReplaceIf for $atomic {
            type Value = $value;

            #[inline(always)]
            fn replace_locally_if(&self, old: $value, new: $value) -> bool {
                $local(self, old, new)
            }

            #[inline(always)]
            fn replace_if(&self, old: $value, new: $value, ordering: Ordering) -> bool {
                if is_single_threaded() {
                    return self.replace_locally_if(old, new);
                }
                lay_out_of_line();
                self.compare_exchange(old, new, ordering, Ordering::Relaxed).is_ok()
            }
        }
    };
}

replace_if!(AtomicUsize, usize, super::cpu::replace_word_locally);
replace_if!(AtomicI32, i32, super::cpu::replace_int_locally);
