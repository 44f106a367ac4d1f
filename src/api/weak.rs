//! ARC's entry points for weak references.

use super::types::*;
use crate::memory::pool;
use crate::memory::weak::{self, Store};

/// Makes an uninitialized variable a weak reference, and returns what it holds. A dying object is
/// fatal under Apple's ABI, and stores nil under the others.
///
/// # Safety
/// `variable` is null or an aligned `id` variable; `object` is nil or a live object. A weak
/// variable stays in place until `objc_destroyWeak`, or until it holds nil.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_initWeak(
    variable: MaybeVariable,
    object: MaybeObject,
) -> MaybeObject {
    weak::store(variable?, object, Store { is_fresh: true, is_lenient: false })
}

/// Like objc_initWeak, but a dying object always stores nil.
///
/// # Safety
/// `variable` is null or an aligned `id` variable; `object` is nil or a live object. A weak
/// variable stays in place until `objc_destroyWeak`, or until it holds nil.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_initWeakOrNil(
    variable: MaybeVariable,
    object: MaybeObject,
) -> MaybeObject {
    weak::store(variable?, object, Store { is_fresh: true, is_lenient: true })
}

/// Like objc_initWeak, for a variable that is nil or a weak reference already.
///
/// # Safety
/// `variable` is null or an aligned `id` variable; `object` is nil or a live object. A weak
/// variable stays in place until `objc_destroyWeak`, or until it holds nil.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_storeWeak(
    variable: MaybeVariable,
    object: MaybeObject,
) -> MaybeObject {
    weak::store(variable?, object, Store { is_fresh: false, is_lenient: false })
}

/// Like objc_storeWeak, but a dying object always stores nil.
///
/// # Safety
/// `variable` is null or an aligned `id` variable; `object` is nil or a live object. A weak
/// variable stays in place until `objc_destroyWeak`, or until it holds nil.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_storeWeakOrNil(
    variable: MaybeVariable,
    object: MaybeObject,
) -> MaybeObject {
    weak::store(variable?, object, Store { is_fresh: false, is_lenient: true })
}

/// Returns the object with a reference for the caller, or nil once its last has gone.
///
/// # Safety
/// `variable` is null or an aligned `id` variable.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_loadWeakRetained(variable: MaybeVariable) -> MaybeObject {
    weak::load(variable?)
}

/// Like objc_loadWeakRetained, but the reference is autoreleased.
///
/// # Safety
/// `variable` is null or an aligned `id` variable.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_loadWeak(variable: MaybeVariable) -> MaybeObject {
    pool::autorelease(weak::load(variable?))
}

/// Makes the uninitialized `to` a weak reference to what `from` refers to.
///
/// # Safety
/// `to` and `from` are each null or an aligned `id` variable. A weak variable stays in place until
/// `objc_destroyWeak`, or until it holds nil.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_copyWeak(to: MaybeVariable, from: MaybeVariable) {
    to.zip(from).inspect(|&(to, from)| weak::copy(to, from));
}

/// Like objc_copyWeak, and leaves `from` nil.
///
/// # Safety
/// `to` and `from` are each null or an aligned `id` variable. A weak variable stays in place until
/// `objc_destroyWeak`, or until it holds nil.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_moveWeak(to: MaybeVariable, from: MaybeVariable) {
    to.zip(from).inspect(|&(to, from)| weak::copy(to, from));
    from.inspect(|&from| weak::destroy(from));
}

/// Ends a weak reference. Call it before the variable's memory goes.
///
/// # Safety
/// `variable` is null or an aligned `id` variable.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_destroyWeak(variable: MaybeVariable) {
    variable.inspect(|&variable| weak::destroy(variable));
}

/// Zeroes the weak references to an object. For a class that counts for itself, at its last
/// release. Returns NO for nil.
///
/// # Safety
/// `object` is nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_delete_weak_refs(object: MaybeObject) -> Answer {
    object.inspect(|&object| weak::clear(object)).is_some()
}
