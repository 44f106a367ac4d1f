//! The functions that compilers call in place of common messages.

use super::types::*;
use crate::dispatch::send;
use crate::memory::allocate;

/// [cls alloc], without the send unless the class overrides it.
///
/// # Safety
/// `cls` is Nil, a class, or an object that stands in for one.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_alloc(cls: ClassObject) -> MaybeObject {
    allocate::alloc_any(cls?, false)
}

/// [cls allocWithZone:nil], without the send unless the class overrides it.
///
/// # Safety
/// `cls` is Nil, a class, or an object that stands in for one.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_allocWithZone(cls: ClassObject) -> MaybeObject {
    allocate::alloc_any(cls?, true)
}

/// [[cls alloc] init], without the sends unless the class overrides them.
///
/// # Safety
/// `cls` is Nil, a class, or an object that stands in for one.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_alloc_init(cls: ClassObject) -> MaybeObject {
    allocate::init(allocate::alloc_any(cls?, false)?)
}

/// [cls new].
///
/// # Safety
/// `cls` is Nil, a class, or an object that stands in for one.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_opt_new(cls: ClassObject) -> MaybeObject {
    send::new(cls?)
}

/// [object self].
///
/// # Safety
/// `object` is nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_opt_self(object: MaybeObject) -> MaybeObject {
    send::itself(object?)
}

/// [object class].
///
/// # Safety
/// `object` is nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_opt_class(object: MaybeObject) -> MaybeClass {
    send::class(object?)
}

/// [object isKindOfClass:cls].
///
/// # Safety
/// `object` is nil or a live object; `cls` is Nil or a class.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_opt_isKindOfClass(
    object: MaybeObject,
    cls: MaybeClass,
) -> Answer {
    object.is_some_and(|object| send::is_kind_of_class(object, cls).holds())
}

/// [object respondsToSelector:selector].
///
/// # Safety
/// `object` is nil or a live object; `selector` is null or a selector.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_opt_respondsToSelector(
    object: MaybeObject,
    selector: MaybeSelector,
) -> Answer {
    object.is_some_and(|object| send::responds_to_selector(object, selector).holds())
}
