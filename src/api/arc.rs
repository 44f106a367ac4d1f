//! ARC's entry points for strong references and autorelease pools.

use super::types::*;
use crate::memory::{block, pool, reference};

/// Takes a reference. A class that overrides -retain is sent it.
///
/// # Safety
/// `object` is nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_retain(object: MaybeObject) -> MaybeObject {
    reference::retain(object)
}

/// Gives up a reference; the last sends -dealloc. A class that overrides -release is sent it.
///
/// # Safety
/// `object` is nil or a live object. The caller owns the reference that it gives up.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_release(object: MaybeObject) {
    reference::release(object);
}

/// Gives a reference to the thread's innermost pool.
///
/// # Safety
/// `object` is nil or a live object. The caller owns the reference that it gives up.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_autorelease(object: MaybeObject) -> MaybeObject {
    pool::autorelease(object)
}

/// Keeps an object alive until the thread's innermost pool is popped.
///
/// # Safety
/// `object` is nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_retainAutorelease(object: MaybeObject) -> MaybeObject {
    pool::retain_and_autorelease(object)
}

/// Copies a block to the heap, or retains it if it is there.
///
/// # Safety
/// `block` is nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_retainBlock(block: MaybeObject) -> MaybeObject {
    block.map(block::copy)
}

/// Stores an object, retained, and releases what the variable held. Returns the object.
///
/// # Safety
/// `variable` is null or an aligned `id` variable; `object` is nil or a live object. The variable
/// owns what it holds.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_storeStrong(
    variable: MaybeVariable,
    object: MaybeObject,
) -> MaybeObject {
    variable?.store_strong(object)
}

/// Opens an autorelease pool on this thread, and returns its token.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_autoreleasePoolPush() -> Token {
    pool::push()
}

/// Releases what was autoreleased since the push, inner pools included. A token may be popped
/// again; another thread's is fatal.
///
/// # Safety
/// `token` is null, or came from `objc_autoreleasePoolPush`.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_autoreleasePoolPop(token: Token) {
    // SAFETY: the token came from a push.
    unsafe { pool::pop(token) }
}

/// The number of objects in this thread's pools.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_arc_autorelease_count_np() -> usize {
    pool::count_pooled(None)
}

/// The number of times that the object is in this thread's pools.
///
/// # Safety
/// `object` is nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_arc_autorelease_count_for_object_np(
    object: MaybeObject,
) -> usize {
    pool::count_pooled(Some(object))
}
