use super::types::*;
use crate::abi::Imp;
use crate::dispatch::forward::{PerThread, Slot};
use crate::dispatch::{self, initialize};
use crate::model::{CACHE_VERSION, Method, World};
use crate::sys::interner::Interner;
use crate::sys::thread::ThreadState;
use std::sync::atomic::Ordering::Acquire;

unsafe extern "C-unwind" {
    fn runtime_return_zero();
}

fn or_zero(imp: MaybeImp) -> Imp {
    imp.unwrap_or(Imp::of(runtime_return_zero as *const ()))
}

/// Good until this thread's next such lookup. No IMP means a send to nil.
#[inline]
pub(super) fn temporary_slot(imp: MaybeImp, selector: MaybeSelector) -> MaybeSlot {
    let slot = Slot {
        imp: or_zero(imp).address(),
        types: selector.and_then(|it| it.types()),
        selector,
        ..Slot::default()
    };
    PerThread::with(|state| {
        state.slot.set(slot);
        state.slot.as_ptr()
    })
}

#[inline]
fn look_up(receiver: MaybeVariable, selector: MaybeSelector) -> MaybeImp {
    let mut object = receiver?.get()?;
    let imp = dispatch::imp_for_send(&mut object, selector?);
    receiver?.set(Some(object));
    Some(imp)
}

fn find(
    cls: MaybeClass,
    selector: MaybeSelector,
    version: Option<&mut u64>,
) -> Option<(Method, crate::model::Class)> {
    let (class, name) = (cls?, selector?.name());
    initialize::ensure(class);
    let mut world = World::lock();
    put(version, CACHE_VERSION.load(Acquire));
    world.method(class, name)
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
    Some(or_zero(look_up(receiver, selector)))
}

/// Like objc_msg_lookup2. The slot is good until this thread's next lookup; `sender` is ignored.
///
/// # Safety
/// `receiver` is null or an aligned `id` variable; `selector` is null or a selector.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_msg_lookup_sender(
    receiver: MaybeVariable,
    selector: MaybeSelector,
    _sender: MaybeObject,
) -> MaybeSlot {
    temporary_slot(look_up(receiver, selector), selector)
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
    method.unwrap_or_else(|| {
        temporary_slot(imp, selector).expose_provenance() + std::mem::offset_of!(Slot, imp)
    }) as _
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
    static SLOTS: Interner<Slot> = Interner::new();
    find(cls, selector, None).map_or(std::ptr::null(), |(method, owner)| {
        let (imp, selector) = (or_zero(method.imp()).address(), Some(method.typed_selector()));
        SLOTS.keep(Slot {
            owner: Some(owner),
            types: method.types(),
            imp,
            selector,
            ..Slot::default()
        })
    })
}
