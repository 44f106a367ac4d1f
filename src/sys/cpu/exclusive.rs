//! For the CPUs that change memory only by a load and a store, between which a signal can come.
//! An exclusive load and store notice that, and with relaxed ordering they need no barrier.

use std::sync::atomic::{AtomicI32, AtomicUsize, Ordering::*, compiler_fence};

macro_rules! replace_locally {
    ($function:ident, $atomic:ty, $value:ty) => {
        #[inline(always)]
        pub fn $function(word: &$atomic, old: $value, new: $value) -> bool {
            compiler_fence(SeqCst);
            let is_replaced = word.compare_exchange(old, new, Relaxed, Relaxed).is_ok();
            compiler_fence(SeqCst);
            is_replaced
        }
    };
}

replace_locally!(replace_word_locally, AtomicUsize, usize);
replace_locally!(replace_int_locally, AtomicI32, i32);
