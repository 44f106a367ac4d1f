//! The lookups that only compiled code, and SOPE, call.

use super::class_list::{get, refuse};
use super::slots::slot_for_super;
use super::types::*;
use crate::dispatch::{Super, lookup};
use crate::loader::images;
use crate::model::{Class, Object, dialect, names};

#[inline(always)]
fn class_named(name: CString, is_required: bool) -> MaybeClass {
    #[inline(never)]
    fn search(name: CString, is_required: bool) -> MaybeClass {
        let Some((name, class)) = name.and_then(|name| Some((name, names::compiled(name)?))) else {
            return get(name).or_else(|| {
                (is_required && dialect::of_caller().unknown_class_is_fatal).then(|| refuse(name))
            });
        };
        if images::is_constant(name.as_ptr().addr()) {
            names::remember_constant(name, class);
        }
        Some(class)
    }
    name.and_then(names::find_by_constant).or_else(|| search(name, is_required))
}

/// What gcc calls wherever the source names a class.
///
/// # Safety
/// `name` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_get_class(name: CString) -> MaybeClass {
    class_named(name, true)
}

/// What gcc calls for a class method's send to super in a category.
///
/// # Safety
/// `name` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_get_meta_class(name: CString) -> MaybeClass {
    class_named(name, true).map(Class::metaclass)
}

/// What clang calls wherever the source names a class.
///
/// # Safety
/// `name` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_lookup_class(name: CString) -> MaybeClass {
    class_named(name, false)
}

/// Whether the object has a method, without forwarding.
///
/// # Safety
/// `object` is nil or a live object; `selector` is null or a selector.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn __objc_responds_to(
    object: MaybeObject,
    selector: MaybeSelector,
) -> Answer {
    object
        .and_then(Object::try_class)
        .zip(selector)
        .is_some_and(|(class, selector)| lookup::responds(class, selector))
}

/// A send to super, in GNUstep's first ABI.
///
/// # Safety
/// `selector` is null or a selector. `target` is null, or holds a receiver and a class.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_slot_lookup_super(
    target: Option<&Super>,
    selector: MaybeSelector,
) -> MaybeSlot {
    slot_for_super(target, selector)
}
