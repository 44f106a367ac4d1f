//! Handlers for forwarding and for mutation during enumeration, and two switches.

use super::types::*;
use crate::abi::Imp;
use crate::dispatch::forward::HANDLERS;
use crate::exception::type_info::MATCHES_DYNAMICALLY;
use crate::report::sends;
use crate::sys::hook::Hook;
use crate::sys::image::Library;
use std::sync::atomic::Ordering::Relaxed;

static MUTATION: Hook<extern "C-unwind" fn(MaybeObject)> = Hook::new();

/// Sets the functions that take the place of every forwarding stage after the resolver. They are
/// called as the method would be; the second for a struct returned in memory on x86-64.
///
/// # Safety
/// `handler` and `stret_handler` are each null or a function.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_setForwardHandler(handler: Handler, stret_handler: Handler) {
    HANDLERS[0].replace(handler);
    HANDLERS[1].replace(stret_handler);
}

/// Sets the function that objc_enumerationMutation calls.
///
/// # Safety
/// `handler` is null or a function of the declared type.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_setEnumerationMutationHandler(handler: MutationHandler) {
    MUTATION.replace(handler);
}

/// Reports a collection that changed during a for-in loop: to the handler, or else to a
/// Foundation's function of this name. With neither, stops the program.
///
/// # Safety
/// `collection` is nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_enumerationMutation(collection: MaybeObject) {
    // SAFETY: any function of this name has this signature.
    let foundations =
        || Some(unsafe { Imp(Library::NEXT.symbol(c"objc_enumerationMutation")?).cast() });
    match (MUTATION.get().or_else(foundations), collection) {
        (Some(handler), _) => handler(collection),
        (None, Some(collection)) => {
            fatal!("{collection} was changed while it was being enumerated")
        }
        (None, None) => fatal!("a collection was changed while it was being enumerated"),
    }
}

/// Starts or stops logging each send to msgSends-PID in the temporary directory.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn instrumentObjcMessageSends(on: Flag) {
    sends::log_messages(on.holds());
}

/// Chooses whether an object thrown through __cxa_throw is matched by its class (nonzero) or by
/// its declared type, and returns the previous choice. @throw always matches by class.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_set_apple_compatible_objcxx_exceptions(by_class: c_int) -> c_int {
    MATCHES_DYNAMICALLY.swap(by_class != 0, Relaxed).into()
}
