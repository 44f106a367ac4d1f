use super::types::*;
use crate::dispatch::send;
use crate::memory::allocate;

/// [cls alloc], without the send unless the class overrides it.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_alloc(cls: MaybeClass) -> MaybeObject {
    allocate::alloc(cls?, false)
}

/// [cls allocWithZone:nil], without the send unless the class overrides it.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_allocWithZone(cls: MaybeClass) -> MaybeObject {
    allocate::alloc(cls?, true)
}

/// [[cls alloc] init], without the sends unless the class overrides them.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_alloc_init(cls: MaybeClass) -> MaybeObject {
    allocate::init(allocate::alloc(cls?, false)?)
}

/// [cls new].
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_opt_new(cls: MaybeClass) -> MaybeObject {
    send::new(cls?.into())
}

/// [object self].
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_opt_self(object: MaybeObject) -> MaybeObject {
    send::itself(object?)
}

/// [object class].
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_opt_class(object: MaybeObject) -> MaybeClass {
    send::class(object?)
}

/// [object isKindOfClass:cls].
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_opt_isKindOfClass(object: MaybeObject, cls: MaybeClass) -> Answer {
    object.is_some_and(|object| send::is_kind_of_class(object, cls).holds())
}

/// [object respondsToSelector:selector].
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_opt_respondsToSelector(
    object: MaybeObject,
    selector: MaybeSelector,
) -> Answer {
    object.is_some_and(|object| send::responds_to_selector(object, selector).holds())
}
