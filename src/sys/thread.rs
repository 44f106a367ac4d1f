//! Thread identity and per-thread state.
//!
//! `thread_local!` calls `__tls_get_addr` and cannot be used once its destructor has run. These
//! slots use the initial-exec model, and come back to life if a later destructor needs them.

use super::cpu;
use once_cell::race::OnceNonZeroUsize;
use std::arch::global_asm;
use std::ffi::c_void;
use std::marker::PhantomData;
use std::num::NonZeroUsize;

/// Unique among running threads. A forked child keeps the forking thread's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ThreadId(usize);

#[inline]
pub fn current() -> ThreadId {
    ThreadId(cpu::thread_pointer())
}

/// The kernel's number for this thread, as debuggers show it.
pub fn kernel_id() -> i32 {
    // SAFETY: the call has no preconditions.
    unsafe { libc::gettid() }
}

/// The addresses of this thread's own stack, if libc knows them. This is slow.
pub fn stack_bounds() -> Option<std::ops::Range<usize>> {
    let mut attributes = std::mem::MaybeUninit::uninit();
    let (mut bottom, mut size) = (std::ptr::null_mut(), 0);
    // SAFETY: the attributes are read only after the first call has filled them in.
    unsafe {
        if libc::pthread_getattr_np(libc::pthread_self(), attributes.as_mut_ptr()) != 0 {
            return None;
        }
        libc::pthread_attr_getstack(attributes.as_ptr(), &mut bottom, &mut size);
        libc::pthread_attr_destroy(attributes.as_mut_ptr());
    }
    Some(bottom.addr()..bottom.addr() + size)
}

pub use std::thread::yield_now;

/// Every per-thread slot; each belongs to one type.
#[derive(Clone, Copy)]
pub enum Slot {
    Dispatch,
    Pools,
    Monitors,
    Releases,
    Catches,
}

const SLOTS: usize = Slot::Catches as usize + 1;

global_asm!(
    ".pushsection .tbss, \"awT\", %nobits",
    ".balign 8",
    ".globl runtime_thread_slots",
    ".hidden runtime_thread_slots",
    "runtime_thread_slots: .zero {size}",
    ".popsection",
    size = const SLOTS * size_of::<usize>(),
);

/// State that each thread has its own copy of.
///
/// # Safety
/// No other type names the same `SLOT`.
pub unsafe trait ThreadState: Default + 'static {
    const SLOT: Slot;

    /// Runs as the thread exits, while the state can still be reached.
    fn on_exit(&self) {}

    #[inline]
    fn with<R>(action: impl FnOnce(&Self) -> R) -> R {
        // SAFETY: the slot is this thread's, and is null or this type's state, which only the
        // thread's exit frees.
        let state = unsafe { Storage::<Self>::slot().read().as_ref() };
        action(state.unwrap_or_else(Storage::create))
    }
}

unsafe extern "C" {
    /// Unlike the `libc` crate's, takes a destructor in which an object's `-dealloc` may throw.
    fn pthread_key_create(
        key: &mut libc::pthread_key_t,
        destructor: unsafe extern "C-unwind" fn(*mut c_void),
    ) -> std::ffi::c_int;
}

struct Storage<T>(PhantomData<T>);

impl<T: ThreadState> Storage<T> {
    #[inline]
    fn slot() -> *mut *mut T {
        let offset = cpu::thread_slots_offset();
        (current().0.wrapping_add(offset) as *mut *mut T).wrapping_add(T::SLOT as usize)
    }

    #[cold]
    fn create() -> &'static T {
        static KEYS: [OnceNonZeroUsize; SLOTS] = [const { OnceNonZeroUsize::new() }; SLOTS];
        let key = KEYS[T::SLOT as usize].get_or_init(|| {
            let mut key = 0;
            // SAFETY: the destructor gets only the values set below.
            if unsafe { pthread_key_create(&mut key, Self::destroy) } != 0 {
                fatal!("the process has run out of thread-specific data keys");
            }
            NonZeroUsize::MIN.saturating_add(key as usize)
        });
        let state = Box::into_raw(Box::<T>::default());
        // SAFETY: the slot is this thread's, and the state lives until `destroy`.
        unsafe {
            Self::slot().write(state);
            libc::pthread_setspecific((key.get() - 1) as libc::pthread_key_t, state.cast());
            &*state
        }
    }

    unsafe extern "C-unwind" fn destroy(state: *mut c_void) {
        let state = state.cast::<T>();
        // SAFETY: `create` boxed the state, and no call of `with` is under way on this thread.
        unsafe {
            (*state).on_exit();
            Self::slot().write(std::ptr::null_mut());
            drop(Box::from_raw(state));
        }
    }
}
