use super::types::*;
use crate::memory::{allocate, count, pool};

/// For a root class's +alloc: goes by way of +allocWithZone:.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn _objc_rootAlloc(cls: MaybeClass) -> MaybeObject {
    allocate::alloc(cls?, true)
}

/// For a root class's +allocWithZone:. The zone is ignored.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn _objc_rootAllocWithZone(
    cls: MaybeClass,
    _zone: *mut c_void,
) -> MaybeObject {
    allocate::create(cls?, 0)
}

/// For a root class's -init: returns the object.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn _objc_rootInit(object: MaybeObject) -> MaybeObject {
    object
}

/// For a root class's -dealloc: destroys and frees the object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn _objc_rootDealloc(object: MaybeObject) {
    // SAFETY: the runtime allocated the object, and the caller has done with it.
    object.inspect(|&object| unsafe { allocate::dispose(object) });
}

/// For a root class's -retain: counts, and sends no message.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn _objc_rootRetain(object: MaybeObject) -> MaybeObject {
    object.inspect(|&object| _ = count::root_retain(object, false))
}

/// Like _objc_rootRetain, but fails once the object is being deallocated.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn _objc_rootTryRetain(object: MaybeObject) -> bool {
    object.is_some_and(|object| count::root_retain(object, true))
}

/// For a root class's -release: counts, and at the last reference sends -dealloc.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn _objc_rootRelease(object: MaybeObject) {
    object.inspect(|&object| count::root_release(object));
}

/// For a root class's -autorelease.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn _objc_rootAutorelease(object: MaybeObject) -> MaybeObject {
    object.inspect(|&object| pool::root_autorelease(object))
}

/// For a root class's -retainCount.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn _objc_rootRetainCount(object: MaybeObject) -> usize {
    object.map_or(0, count::root_count)
}

/// Whether the object's last reference has gone.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn _objc_rootIsDeallocating(object: MaybeObject) -> bool {
    object.is_some_and(count::is_dying)
}

/// GNUstep's name for _objc_rootRetain.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_retain_fast_np(object: MaybeObject) -> MaybeObject {
    object.inspect(|&object| _ = count::root_retain(object, false))
}

/// GNUstep's name for _objc_rootRelease.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_release_fast_np(object: MaybeObject) {
    object.inspect(|&object| count::root_release(object));
}

/// Gives up a reference. At the last, clears weak references and returns YES, for the caller to
/// send -dealloc.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_release_fast_no_destroy_np(object: MaybeObject) -> Answer {
    object.is_some_and(count::root_release_was_last)
}

/// The number of references, which is 0 while the object is being deallocated.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn object_getRetainCount_np(object: MaybeObject) -> usize {
    object.map_or(0, |object| count::root_count(object) - usize::from(count::is_dying(object)))
}
