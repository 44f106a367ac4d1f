//! What the code under test imports from `crate::sys`, on loom's primitives.

pub use crate::real::{layout, map, word};

pub mod atomic {
    pub use loom::sync::atomic::*;

    /// The runtime's compare-and-swap, as it is once the process has a second thread.
    pub trait ReplaceIf<T> {
        fn replace_if(&self, old: T, new: T, ordering: Ordering) -> bool;
    }

    macro_rules! replace_if {
        ($($atomic:ty, $value:ty;)*) => {$(
            impl ReplaceIf<$value> for $atomic {
                fn replace_if(&self, old: $value, new: $value, ordering: Ordering) -> bool {
                    self.compare_exchange(old, new, ordering, Ordering::Relaxed).is_ok()
                }
            }
        )*};
    }

    replace_if!(AtomicUsize, usize; AtomicI32, i32;);
}

pub mod futex {
    /// No release in a model is ever stuck.
    pub fn wait_at_most(_: std::time::Duration, is_done: impl FnMut() -> bool) -> bool {
        wait_until(is_done);
        true
    }

    pub fn wait_until(mut is_done: impl FnMut() -> bool) {
        while !is_done() {
            loom::thread::yield_now();
        }
    }
}

pub mod thread {
    pub use loom::thread::ThreadId;

    pub fn current() -> ThreadId {
        loom::thread::current().id()
    }
}

pub mod lock {
    use loom::sync::{Mutex, MutexGuard};
    use std::cell::OnceCell;

    /// Made-up addresses of objects, each on a stripe of its own.
    pub const OBJECTS: [usize; 2] = [0x10, 0x20];
    const STRIPES: usize = OBJECTS.len() + 1;

    /// Real addresses share the last stripe: they vary between runs, which loom must replay.
    fn stripe_of(address: usize) -> usize {
        OBJECTS.iter().position(|&object| object == address).unwrap_or(OBJECTS.len())
    }

    /// Lazy, as loom's mutex cannot be made in a `const fn`.
    pub struct Striped<T>(OnceCell<[Mutex<T>; STRIPES]>);

    impl<T: Default> Striped<T> {
        pub const fn new() -> Self {
            Self(OnceCell::new())
        }

        fn lock(&self, stripe: usize) -> MutexGuard<'_, T> {
            self.0.get_or_init(Default::default)[stripe].lock().unwrap()
        }

        pub fn with<R>(&self, address: usize, action: impl FnOnce(&mut T) -> R) -> R {
            action(&mut self.lock(stripe_of(address)))
        }

        pub fn with_both<R>(
            &self,
            first: usize,
            second: usize,
            action: impl FnOnce(&mut T, Option<&mut T>) -> R,
        ) -> R {
            let (first, second) = (stripe_of(first), stripe_of(second));
            let low = &mut *self.lock(first.min(second));
            if first == second {
                return action(low, None);
            }
            let high = &mut *self.lock(first.max(second));
            if first < second { action(low, Some(high)) } else { action(high, Some(low)) }
        }

        /// The models have no signal handlers.
        pub fn is_interrupted_at(&self, _: usize) -> bool {
            false
        }

        pub fn for_each(&self, mut action: impl FnMut(&mut T)) {
            (0..STRIPES).for_each(|stripe| action(&mut self.lock(stripe)));
        }
    }
}
