//! Asking a class which function a message would reach.

use super::types::*;
use crate::dispatch::{initialize, lookup};

/// Whether instances have a method for the selector. Forwarding does not count.
///
/// # Safety
/// `cls` is Nil or a class; `selector` is null or a selector.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_respondsToSelector(
    cls: MaybeClass,
    selector: MaybeSelector,
) -> Answer {
    cls.zip(selector).is_some_and(|(class, selector)| lookup::responds(class, selector))
}

/// The function that a send to an instance would call, which may be one that forwards.
///
/// # Safety
/// `cls` is Nil or a class; `selector` is null or a selector.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_getMethodImplementation(
    cls: MaybeClass,
    selector: MaybeSelector,
) -> MaybeImp {
    Some(lookup::implementation(cls?, selector?, false))
}

/// Like class_getMethodImplementation, for a method that returns a struct in memory.
///
/// # Safety
/// `cls` is Nil or a class; `selector` is null or a selector.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_getMethodImplementation_stret(
    cls: MaybeClass,
    selector: MaybeSelector,
) -> MaybeImp {
    Some(lookup::implementation(cls?, selector?, true))
}

/// The function that a send to this object would call.
///
/// # Safety
/// `object` is nil or a live object; `selector` is null or a selector.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn object_getMethodImplementation(
    object: MaybeObject,
    selector: MaybeSelector,
) -> MaybeImp {
    Some(lookup::implementation(object?.try_class()?, selector?, false))
}

/// Sends +initialize to the object's class, unless that has been done.
///
/// # Safety
/// `object` is nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_send_initialize(object: MaybeObject) {
    object.inspect(|object| initialize::ensure(object.class()));
}
