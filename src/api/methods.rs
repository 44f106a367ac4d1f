//! Finding, adding and changing methods.

use super::types::*;
use crate::dispatch::lookup;
use crate::memory::association;
use crate::model::Registry;
use crate::sys::heap;
use crate::sys::interner::Interner;

/// Finds a method that the class has or inherits, asking its resolver if need be.
///
/// # Safety
/// `cls` is Nil or a class; `selector` is null or a selector.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_getInstanceMethod(
    cls: MaybeClass,
    selector: MaybeSelector,
) -> MaybeMethod {
    lookup::method(cls?, selector?)
}

/// Like class_getInstanceMethod, for a class method.
///
/// # Safety
/// `cls` is Nil or a class; `selector` is null or a selector.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_getClassMethod(
    cls: MaybeClass,
    selector: MaybeSelector,
) -> MaybeMethod {
    lookup::method(if cls?.is_meta() { cls? } else { cls?.isa() }, selector?)
}

/// Returns the class's own methods in a null-terminated array, for the caller to free. Those of
/// categories come before the ones that they replace.
///
/// # Safety
/// `cls` is Nil or a class; `count` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_copyMethodList(
    cls: MaybeClass,
    count: Count,
) -> *mut MaybeMethod {
    heap::c_array(&cls.map(|class| Registry::lock().methods(class)).unwrap_or_default(), count)
}

/// Adds a method, or overrides an inherited one. Returns NO if the class itself has one of that
/// name. `types` may be null.
///
/// # Safety
/// `cls` is Nil or a class; `selector` is null or a selector; `imp` is null or a function; `types`
/// is null or a C string. The function has the method's signature.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_addMethod(
    cls: MaybeClass,
    selector: MaybeSelector,
    imp: MaybeImp,
    types: CString,
) -> Answer {
    let Some(((class, selector), imp)) = cls.zip(selector).zip(imp) else { return false };
    Registry::lock().add_method(class, selector.name(), imp, types)
}

/// Replaces the function of the class's own method and returns the old one, or else adds the
/// method and returns null. A superclass is never changed.
///
/// # Safety
/// `cls` is Nil or a class; `selector` is null or a selector; `imp` is null or a function; `types`
/// is null or a C string. The function has the method's signature.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_replaceMethod(
    cls: MaybeClass,
    selector: MaybeSelector,
    imp: MaybeImp,
    types: CString,
) -> MaybeImp {
    Registry::lock().replace_method(cls?, selector?.name(), imp?, types)
}

/// Like class_addMethod, for one object alone.
///
/// # Safety
/// `object` is nil or a live object; `selector` is null or a selector; `imp` is null or a function;
/// `types` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn object_addMethod_np(
    object: MaybeObject,
    selector: MaybeSelector,
    imp: MaybeImp,
    types: CString,
) -> Answer {
    // SAFETY: the caller makes the same promises.
    unsafe { class_addMethod(object.and_then(association::hidden_class), selector, imp, types) }
}

/// Like class_replaceMethod, for one object alone.
///
/// # Safety
/// `object` is nil or a live object; `selector` is null or a selector; `imp` is null or a function;
/// `types` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn object_replaceMethod_np(
    object: MaybeObject,
    selector: MaybeSelector,
    imp: MaybeImp,
    types: CString,
) -> MaybeImp {
    // SAFETY: the caller makes the same promises.
    unsafe { class_replaceMethod(object.and_then(association::hidden_class), selector, imp, types) }
}

/// The method's selector.
///
/// # Safety
/// `method` is null or a method.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn method_getName(method: MaybeMethod) -> MaybeSelector {
    Some(method?.selector())
}

/// The method's selector, carrying its types.
///
/// # Safety
/// `method` is null or a method.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn method_getTypedSelector_np(method: MaybeMethod) -> MaybeSelector {
    Some(method?.typed_selector())
}

/// The method's selector and types.
///
/// # Safety
/// `method` is null or a method.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn method_getDescription(
    method: MaybeMethod,
) -> *mut MethodDescription {
    static DESCRIPTIONS: Interner<MethodDescription> = Interner::new();
    let describe = |method: crate::model::Method| MethodDescription {
        name: Some(method.selector()),
        types: method.types(),
    };
    method.map_or(std::ptr::null(), |method| DESCRIPTIONS.keep(describe(method))).cast_mut()
}

/// The method's function.
///
/// # Safety
/// `method` is null or a method.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn method_getImplementation(method: MaybeMethod) -> MaybeImp {
    method?.imp()
}

/// Gives the method another function, and returns the old one. Every later send sees it.
///
/// # Safety
/// `method` is null or a method; `imp` is null or a function. The function has the method's
/// signature.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn method_setImplementation(
    method: MaybeMethod,
    imp: MaybeImp,
) -> MaybeImp {
    Registry::lock().set_implementation(method?, Some(imp?))
}

/// Swaps two methods' functions.
///
/// # Safety
/// `first` and `second` are each null or a method.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn method_exchangeImplementations(
    first: MaybeMethod,
    second: MaybeMethod,
) {
    first
        .zip(second)
        .inspect(|&(first, second)| Registry::lock().exchange_implementations(first, second));
}
