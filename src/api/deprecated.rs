//! Functions that Apple's runtime or libobjc2 has replaced, and keeps for old code.

use super::lookup::{class_getMethodImplementation, class_respondsToSelector};
use super::method_types::method_getNumberOfArguments;
use super::types::*;
use crate::builtin::ensure_started;
use crate::memory::allocate;
use crate::model::Registry;

/// Empties the method caches of a class, its metaclass and its subclasses, or with Nil of every
/// class. No program needs to, since every change to a method is seen at once.
///
/// # Safety
/// `cls` is Nil or a class.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn _objc_flush_caches(cls: MaybeClass) {
    ensure_started();
    Registry::lock().flush_caches(cls);
}

/// An old name of class_getMethodImplementation.
///
/// # Safety
/// `cls` is Nil or a class; `selector` is null or a selector.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_lookupMethod(
    cls: MaybeClass,
    selector: MaybeSelector,
) -> MaybeImp {
    // SAFETY: the contract is the same.
    unsafe { class_getMethodImplementation(cls, selector) }
}

/// An old name of class_respondsToSelector.
///
/// # Safety
/// `cls` is Nil or a class; `selector` is null or a selector.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_respondsToMethod(
    cls: MaybeClass,
    selector: MaybeSelector,
) -> Answer {
    // SAFETY: the contract is the same.
    unsafe { class_respondsToSelector(cls, selector) }
}

/// An old name of method_getNumberOfArguments.
///
/// # Safety
/// `method` is null or a method.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn method_get_number_of_arguments(method: MaybeMethod) -> c_uint {
    // SAFETY: the contract is the same.
    unsafe { method_getNumberOfArguments(method) }
}

/// Like class_createInstance. The zone is ignored.
///
/// # Safety
/// `cls` is Nil or a class.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_createInstanceFromZone(
    cls: MaybeClass,
    extra_bytes: usize,
    _zone: *mut c_void,
) -> MaybeObject {
    allocate::create(cls?, extra_bytes)
}

/// Copies an object and the `extra_bytes` after its ivars. The zone is ignored.
///
/// # Safety
/// `object` is nil or a live object, which has those bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn object_copyFromZone(
    object: MaybeObject,
    extra_bytes: usize,
    _zone: *mut c_void,
) -> MaybeObject {
    // SAFETY: the caller's promise.
    unsafe { allocate::copy(object?, extra_bytes) }
}
