//! Associated objects.

use super::types::*;
use crate::memory::association::{self, Read};

/// Returns the value that `owner` has under `key`, or nil. All selectors of one name are one key.
///
/// # Safety
/// `owner` is nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_getAssociatedObject(
    owner: MaybeObject,
    key: Key,
) -> MaybeObject {
    match association::get(owner?, key) {
        Read::Unretained(value) => value,
        Read::Retained(value) => value.autorelease(),
    }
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
    if let Some(owner) = owner {
        association::remove_all(owner);
    }
}
