//! Thread identity and per-thread state.
//!
//! A `thread_local!` cannot be used once its destructor has run, and reaching one calls the dynamic
//! loader. These slots come back to life if a later destructor needs them. When the library comes
//! with the program they lie at a fixed distance from the thread pointer, and need no call. When
//! `dlopen` brings it they use the call, and so take none of the loader's scarce static storage.

use super::cpu;
use once_cell::race::OnceNonZeroUsize;
use std::cell::Cell;
use std::ffi::c_void;
use std::marker::PhantomData;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Unique among running threads. A forked child keeps the forking thread's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ThreadId(usize);

impl ThreadId {
    /// Never zero.
    #[inline(always)]
    pub fn number(self) -> usize {
        self.0
    }
}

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
    Deaths,
    Deallocs,
    Catches,
}

const SLOT_COUNT: usize = Slot::Catches as usize + 1;

/// Two words for the one protocol that cannot afford to follow a slot's pointer. Both start as zero.
pub type Words = [AtomicUsize; 2];

#[repr(C)]
struct Slots {
    words: Words,
    states: [Cell<usize>; SLOT_COUNT],
}

thread_local! {
    static SLOTS: Slots = const {
        Slots { words: [const { AtomicUsize::new(0) }; _], states: [const { Cell::new(0) }; _] }
    };
}

/// The distance from the thread pointer to `SLOTS`, or zero if that varies between threads.
static SLOTS_OFFSET: AtomicUsize = AtomicUsize::new(0);
name_for_assembly!("runtime_thread_words_offset", SLOTS_OFFSET);

#[cold]
extern "C" fn address_of_slots() -> usize {
    SLOTS.with(|slots| std::ptr::from_ref(slots).expose_provenance())
}

/// This thread's words, which last until it exits.
pub fn words() -> &'static Words {
    // SAFETY: the slots begin with the words.
    unsafe { &*(address_of_slots() as *const Words) }
}

/// Like `words`, with no call and no branch. If the slots are at no fixed distance, the result is
/// the start of libc's control block instead, whose first word points to libc's own data.
///
/// # Safety
/// The caller writes to the words only after finding a value of its own in the first.
#[inline(always)]
pub unsafe fn words_or_control_block() -> &'static Words {
    // SAFETY: the control block is at least two words long on every CPU.
    unsafe { &*(current().0.wrapping_add(SLOTS_OFFSET.load(Relaxed)) as *const Words) }
}

/// For a library that came with the program, whose slots lie at a fixed distance in every thread.
pub(super) fn use_fixed_slots() {
    SLOTS_OFFSET.store(address_of_slots().wrapping_sub(current().0), Relaxed);
}

/// State that each thread has its own copy of.
///
/// # Safety
/// No other type names the same `SLOT`.
pub unsafe trait ThreadState: Default + 'static {
    const SLOT: Slot;

    /// Runs as the thread exits, while the state can still be reached.
    fn on_exit(&self) {}

    /// This thread's state, if it has any and that can be seen without a call.
    #[inline(always)]
    fn existing() -> Option<&'static Self> {
        let offset = Some(SLOTS_OFFSET.load(Relaxed)).filter(|&offset| offset != 0)?;
        Storage::state_in(current().0.wrapping_add(offset))
    }

    /// This thread's state, which lasts until the thread exits.
    #[inline(always)]
    fn current() -> &'static Self {
        Self::existing().unwrap_or_else(|| Storage::find_or_create())
    }

    #[inline(always)]
    fn with<R>(action: impl FnOnce(&Self) -> R) -> R {
        action(Self::current())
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
    /// `slots` is the address of this thread's `SLOTS`.
    #[inline(always)]
    fn slot_in(slots: usize) -> &'static Cell<*mut T> {
        // SAFETY: the slot is one of them, and only this thread uses it.
        unsafe { &*(&raw const (*(slots as *const Slots)).states[T::SLOT as usize]).cast() }
    }

    #[inline(always)]
    fn state_in(slots: usize) -> Option<&'static T> {
        // SAFETY: the slot is null or this type's state, which only the thread's exit frees.
        unsafe { Self::slot_in(slots).get().as_ref() }
    }

    #[cold]
    extern "C" fn find_or_create() -> &'static T {
        Self::state_in(address_of_slots()).unwrap_or_else(Self::create)
    }

    fn create() -> &'static T {
        static KEYS: [OnceNonZeroUsize; SLOT_COUNT] =
            [const { OnceNonZeroUsize::new() }; SLOT_COUNT];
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
            Self::slot_in(address_of_slots()).set(state);
            libc::pthread_setspecific((key.get() - 1) as libc::pthread_key_t, state.cast());
            &*state
        }
    }

    unsafe extern "C-unwind" fn destroy(state: *mut c_void) {
        let state = state.cast::<T>();
        // SAFETY: `create` boxed the state, and no call of `with` is under way on this thread.
        unsafe {
            (*state).on_exit();
            Self::slot_in(address_of_slots()).set(std::ptr::null_mut());
            drop(Box::from_raw(state));
        }
    }
}
