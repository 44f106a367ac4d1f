//! What a root class's own counting and allocating methods call.

use super::types::*;
use crate::memory::{allocate, pool, reference};

/// For a root class's +alloc: goes by way of +allocWithZone:.
///
/// # Safety
/// `cls` is Nil or a class.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn _objc_rootAlloc(cls: MaybeClass) -> MaybeObject {
    allocate::alloc(cls?, true)
}

/// For a root class's +allocWithZone:. The zone is ignored.
///
/// # Safety
/// `cls` is Nil or a class.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn _objc_rootAllocWithZone(
    cls: MaybeClass,
    _zone: *mut c_void,
) -> MaybeObject {
    allocate::create(cls?, 0)
}

/// For a root class's -init: returns the object.
///
/// # Safety
/// `object` is nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn _objc_rootInit(object: MaybeObject) -> MaybeObject {
    object
}

/// For a root class's -dealloc: destroys and frees the object.
///
/// # Safety
/// `object` is nil or a live object. The runtime allocated the object, and it is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn _objc_rootDealloc(object: MaybeObject) {
    // SAFETY: the runtime allocated the object, and the caller has done with it.
    object.inspect(|&object| unsafe { allocate::dispose(object) });
}

/// For a root class's -retain: counts, and sends no message.
///
/// # Safety
/// `object` is nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn _objc_rootRetain(object: MaybeObject) -> MaybeObject {
    object.inspect(|&object| _ = reference::root_retain(object, false))
}

/// Like _objc_rootRetain, but fails once the object is being deallocated.
///
/// # Safety
/// `object` is nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn _objc_rootTryRetain(object: MaybeObject) -> bool {
    object.is_some_and(|object| reference::root_retain(object, true))
}

/// For a root class's -release: counts, and at the last reference sends -dealloc.
///
/// # Safety
/// `object` is nil or a live object. The caller owns the reference that it gives up.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn _objc_rootRelease(object: MaybeObject) {
    object.inspect(|&object| reference::root_release(object));
}

/// For a root class's -autorelease.
///
/// # Safety
/// `object` is nil or a live object. The caller owns the reference that it gives up.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn _objc_rootAutorelease(object: MaybeObject) -> MaybeObject {
    object.inspect(|&object| pool::root_autorelease(object))
}

/// For a root class's -retainCount.
///
/// # Safety
/// `object` is nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn _objc_rootRetainCount(object: MaybeObject) -> usize {
    object.map_or(0, reference::root_count)
}

/// Whether the object's last reference has gone.
///
/// # Safety
/// `object` is nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn _objc_rootIsDeallocating(object: MaybeObject) -> bool {
    object.is_some_and(reference::is_dying)
}

/// GNUstep's name for _objc_rootRetain.
///
/// # Safety
/// `object` is nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_retain_fast_np(object: MaybeObject) -> MaybeObject {
    object.inspect(|&object| _ = reference::root_retain(object, false))
}

/// GNUstep's name for _objc_rootRelease.
///
/// # Safety
/// `object` is nil or a live object. The caller owns the reference that it gives up.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_release_fast_np(object: MaybeObject) {
    object.inspect(|&object| reference::root_release(object));
}

/// Gives up a reference. At the last, clears weak references and returns YES, for the caller to
/// send -dealloc.
///
/// # Safety
/// `object` is nil or a live object. The caller owns the reference that it gives up.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_release_fast_no_destroy_np(object: MaybeObject) -> Answer {
    object.is_some_and(reference::root_release_was_last)
}

/// The number of references, which is 0 while the object is being deallocated.
///
/// # Safety
/// `object` is nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn object_getRetainCount_np(object: MaybeObject) -> usize {
    object.map_or(0, |object| {
        reference::root_count(object) - usize::from(reference::is_dying(object))
    })
}
