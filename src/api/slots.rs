//! GNUstep's lookups, which return a slot that describes the method.

use super::types::*;
use crate::abi::Imp;
use crate::dispatch::slot::Slot;
use crate::dispatch::{self, Super, initialize};
use crate::model::{CACHE_VERSION, Class, Method, Registry};
use std::sync::atomic::Ordering::Acquire;

/// The function that a send to nil calls.
#[cold]
fn imp_for_nil(selector: MaybeSelector) -> Imp {
    unsafe extern "C-unwind" {
        fn objc_msg_lookup(receiver: MaybeObject, selector: MaybeSelector) -> Imp;
    }
    // SAFETY: a lookup for nil reads nothing but the selector's types.
    unsafe { objc_msg_lookup(None, selector) }
}

#[inline]
fn look_up(receiver: MaybeVariable, selector: MaybeSelector) -> Imp {
    let found = || {
        let mut object = receiver?.get()?;
        let imp = dispatch::imp_for_send(&mut object, selector?);
        receiver?.set(Some(object));
        Some(imp)
    };
    found().unwrap_or_else(|| imp_for_nil(selector))
}

#[inline]
pub(super) fn slot_for_super(target: Option<&Super>, selector: MaybeSelector) -> &'static Slot {
    let imp = match target.filter(|target| target.receiver.is_some()).zip(selector) {
        Some((target, selector)) => dispatch::imp_for_super(target, selector),
        None => imp_for_nil(selector),
    };
    Slot::for_call(imp, selector)
}

/// The method with the class that has it. `version` is set to one at which that was true.
fn find(
    cls: MaybeClass,
    selector: MaybeSelector,
    version: Option<&mut u64>,
) -> Option<(Method, Class)> {
    let (class, name) = (cls?, selector?.name());
    initialize::ensure(class);
    let mut registry = Registry::lock();
    put(version, CACHE_VERSION.load(Acquire));
    registry.method(class, name)
}

/// Returns the function for a message. If a proxy is to get it, `receiver` is changed.
///
/// # Safety
/// `receiver` is null or an aligned `id` variable; `selector` is null or a selector.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_msg_lookup2(
    receiver: MaybeVariable,
    selector: MaybeSelector,
) -> MaybeImp {
    Some(look_up(receiver, selector))
}

/// Like objc_msg_lookup2. The slot never changes, so it does not follow later edits. `sender` is
/// ignored.
///
/// # Safety
/// `receiver` is null or an aligned `id` variable; `selector` is null or a selector.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_msg_lookup_sender(
    receiver: MaybeVariable,
    selector: MaybeSelector,
    _sender: MaybeObject,
) -> MaybeSlot {
    Slot::for_call(look_up(receiver, selector), selector)
}

/// Like objc_msg_lookup2. `version` is set to 0 unless the slot may be kept.
///
/// # Safety
/// `receiver` is null or an aligned `id` variable; `selector` is null or a selector; `version` is
/// null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_slot_lookup_version(
    receiver: MaybeVariable,
    selector: MaybeSelector,
    version: Option<&mut u64>,
) -> Slot2Pointer {
    let (before, mut current) = (receiver.and_then(|it| it.get()), 0);
    let imp = look_up(receiver, selector);
    let class = before.filter(|_| before == receiver.and_then(|it| it.get())).map(|it| it.class());
    let method = find(class, selector, Some(&mut current)).map(|(method, _)| method.address());
    put(version, method.map_or(0, |_| current));
    method.map_or_else(|| &raw const Slot::for_call(imp, selector).imp, |method| method as _)
}

/// Looks up a send to super. The slot never changes, so it does not follow later edits.
///
/// # Safety
/// `selector` is null or a selector. `target` is null, or holds a receiver and a class.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_slot_lookup_super2(
    target: SuperPointer,
    selector: MaybeSelector,
) -> Slot2Pointer {
    &raw const slot_for_super(target, selector).imp
}

/// The method that the class has or inherits, or null. Sets `version` unless that is null.
///
/// # Safety
/// `cls` is Nil or a class; `selector` is null or a selector; `version` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_get_slot2(
    cls: MaybeClass,
    selector: MaybeSelector,
    version: Option<&mut u64>,
) -> MaybeSlot2 {
    Some(find(cls, selector, version)?.0)
}

/// Describes the method that the class now has or inherits, or returns null.
///
/// # Safety
/// `cls` is Nil or a class; `selector` is null or a selector.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_get_slot(
    cls: MaybeClass,
    selector: MaybeSelector,
) -> MaybeSlot {
    let Some((method, owner)) = find(cls, selector, None) else { return std::ptr::null() };
    let selector = Some(method.typed_selector());
    let imp = method.imp().unwrap_or_else(|| imp_for_nil(selector)).address();
    Slot { owner: Some(owner), types: method.types(), imp, selector, ..Slot::default() }.keep()
}
