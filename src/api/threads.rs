//! The threads, mutexes and conditions of GCC's runtime.

use super::types::*;
use crate::dispatch::send;
use crate::model::{Object, Sel};
use crate::sys::hook::Hook;
use crate::sys::user_lock::{UserCondition, UserMutex, thread_handle};
use crate::sys::user_thread;
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::Relaxed};

const FAILED: c_int = -1;

static CALLBACK: Hook<extern "C-unwind" fn()> = Hook::new();
#[unsafe(export_name = "__objc_thread_exit_status")]
static EXIT_STATUS: AtomicI32 = AtomicI32::new(0);
static IS_MULTI_THREADED: AtomicBool = AtomicBool::new(false);

thread_local! {
    static DATA: Cell<usize> = const { Cell::new(0) };
}

fn run(receiver: Object, selector: Sel, argument: MaybeObject) {
    if !IS_MULTI_THREADED.swap(true, Relaxed) {
        CALLBACK.get().inspect(|callback| callback());
    }
    send::perform(receiver, selector, argument, None);
}

/// Sends a message with one argument on a new thread. Returns the thread, or null.
///
/// # Safety
/// `selector` is null or a selector; `receiver` and `argument` are each nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_thread_detach(
    selector: MaybeSelector,
    receiver: MaybeObject,
    argument: MaybeObject,
) -> ThreadHandle {
    let start = |(receiver, selector)| {
        user_thread::detach(Box::new(move || run(receiver, selector, argument)))
    };
    receiver.zip(selector).and_then(start).unwrap_or(0)
}

/// Sets the function that the first detached thread calls, and returns the previous one.
///
/// # Safety
/// `callback` is null or a function of the declared type.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_set_thread_callback(
    callback: ThreadCallback,
) -> ThreadCallback {
    CALLBACK.replace(callback)
}

/// Says that a thread from elsewhere uses the runtime, so the callback is no longer called.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_thread_add() {
    IS_MULTI_THREADED.store(true, Relaxed);
}

/// Says that this thread has done with the runtime, and forgets its data.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_thread_remove() {
    DATA.set(0);
}

/// Ends this thread. pthread_join gives the address of __objc_thread_exit_status.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_thread_exit() -> c_int {
    user_thread::exit(EXIT_STATUS.as_ptr().cast())
}

/// This thread.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_thread_id() -> ThreadHandle {
    thread_handle()
}

/// Lets other threads run.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_thread_yield() {
    crate::sys::thread::yield_now();
}

/// Stores a pointer for this thread. Returns 0.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_thread_set_data(data: Token) -> c_int {
    DATA.set(data);
    0
}

/// The pointer that this thread stored, or null.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_thread_get_data() -> Token {
    DATA.get()
}

/// Sets this thread's priority, to the nearest that its policy has. Returns 0, or -1.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_thread_set_priority(priority: c_int) -> c_int {
    user_thread::set_priority(priority).map_or(FAILED, |()| 0)
}

/// This thread's priority, or -1.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_thread_get_priority() -> c_int {
    user_thread::priority().unwrap_or(FAILED)
}

/// Makes a recursive mutex.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_mutex_allocate() -> OwnedMutex {
    Some(Box::new(UserMutex::new()))
}

/// Waits for the mutex and frees it. Returns the depth that it then had, or -1.
///
/// # Safety
/// `mutex` is null or a mutex that is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_mutex_deallocate(mutex: MutexPointer) -> c_int {
    // SAFETY: the mutex is null or ours, and its last user has gone once it is locked.
    unsafe { mutex.as_ref().and_then(|it| it.lock(true)).inspect(|_| drop(Box::from_raw(mutex))) }
        .unwrap_or(FAILED)
}

/// Locks the mutex. Returns how many times this thread now holds it, or -1.
///
/// # Safety
/// `mutex` is null or a mutex that has not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_mutex_lock(mutex: MaybeMutex) -> c_int {
    mutex.and_then(|mutex| mutex.lock(true)).unwrap_or(FAILED)
}

/// Like objc_mutex_lock, but returns -1 rather than wait.
///
/// # Safety
/// `mutex` is null or a mutex that has not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_mutex_trylock(mutex: MaybeMutex) -> c_int {
    mutex.and_then(|mutex| mutex.lock(false)).unwrap_or(FAILED)
}

/// Unlocks the mutex once. Returns how many times this thread still holds it, or -1.
///
/// # Safety
/// `mutex` is null or a mutex that has not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_mutex_unlock(mutex: MaybeMutex) -> c_int {
    mutex.and_then(UserMutex::unlock).unwrap_or(FAILED)
}

/// Makes a condition.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_condition_allocate() -> OwnedCondition {
    Some(Box::new(UserCondition::new()))
}

/// Wakes the condition's waiters and frees it. Returns 0, or -1.
///
/// # Safety
/// `condition` is null or a condition that is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_condition_deallocate(condition: ConditionPointer) -> c_int {
    // SAFETY: the condition is null or ours, and freeing it waits for the woken to leave.
    unsafe {
        condition.as_ref().map(|it| it.wake(true)).inspect(|_| drop(Box::from_raw(condition)))
    }
    .unwrap_or(FAILED)
}

/// Unlocks a mutex that this thread holds exactly once, waits, and locks it again. Returns 0, or -1.
///
/// # Safety
/// `condition` is null or a condition that has not been freed; `mutex` is null or a mutex that has
/// not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_condition_wait(
    condition: MaybeCondition,
    mutex: MaybeMutex,
) -> c_int {
    condition.zip(mutex).and_then(|(condition, mutex)| condition.wait(mutex)).unwrap_or(FAILED)
}

/// Wakes one waiter. Returns 0, or -1.
///
/// # Safety
/// `condition` is null or a condition that has not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_condition_signal(condition: MaybeCondition) -> c_int {
    condition.map_or(FAILED, |condition| condition.wake(false))
}

/// Wakes every waiter. Returns 0, or -1.
///
/// # Safety
/// `condition` is null or a condition that has not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_condition_broadcast(condition: MaybeCondition) -> c_int {
    condition.map_or(FAILED, |condition| condition.wake(true))
}
