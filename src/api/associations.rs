use super::types::*;
use crate::memory::association;

/// Returns the value that `owner` has under `key`, or nil.
///
/// # Safety
/// `owner` is nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_getAssociatedObject(
    owner: MaybeObject,
    key: Key,
) -> MaybeObject {
    association::get(owner?, key)
}

/// Gives `owner` a value under `key`. Nil removes the key.
///
/// # Safety
/// `owner` and `value` are each nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_setAssociatedObject(
    owner: MaybeObject,
    key: Key,
    value: MaybeObject,
    policy: Policy,
) {
    match (owner, value) {
        (Some(owner), _) => association::set(owner, key, value, policy),
        (None, Some(value)) => {
            fatal!("objc_setAssociatedObject: cannot associate {value} with nil")
        }
        (None, None) => {}
    }
}

/// Removes all of an object's values.
///
/// # Safety
/// `owner` is nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_removeAssociatedObjects(owner: MaybeObject) {
    owner.map(association::remove_all);
}
