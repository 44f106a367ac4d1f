//! Classes that are made at run time, each with its metaclass.

use super::types::*;
use super::{class_hooks, class_list};
use crate::builtin::ensure_started;
use crate::memory::allocate;
use crate::model::Registry;
use crate::sys::text::Str;

/// The name, unless it is null or a hook supplies a class for it. The model refuses other names
/// that are taken.
fn unless_taken(name: CString<'_>) -> Option<Str<'_>> {
    ensure_started();
    name.filter(|&name| !class_hooks::has_apple_hook() || class_list::find(name).is_none())
}

/// Starts a class and its metaclass; a Nil superclass makes a root. Returns Nil if the name is
/// taken, or if the superclass has not been registered.
///
/// # Safety
/// `superclass` is Nil or a class; `name` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_allocateClassPair(
    superclass: MaybeClass,
    name: CString,
    extra_bytes: usize,
) -> MaybeClass {
    let name = unless_taken(name)?;
    Registry::lock().allocate_pair(superclass, name, extra_bytes)
}

/// Like objc_allocateClassPair, in the caller's memory: ten words for the class and ten for the
/// metaclass. objc_disposeClassPair does not free them.
///
/// # Safety
/// `superclass` is Nil or a class; `name` is null or a C string. `cls` and `metaclass` are each
/// null, or that much aligned memory which outlasts the class.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_initializeClassPair(
    superclass: MaybeClass,
    name: CString,
    cls: ClassStorage,
    metaclass: ClassStorage,
) -> MaybeClass {
    let name = unless_taken(name)?;
    // SAFETY: the caller's promise.
    unsafe { Registry::lock().initialize_pair(superclass, name, cls, metaclass) }
}

/// Finishes a class: its name now finds it, and it can gain no more ivars.
///
/// # Safety
/// `cls` is Nil or a class.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_registerClassPair(cls: MaybeClass) {
    cls.inspect(|&class| Registry::lock().register_pair(class));
}

/// Frees a class that objc_allocateClassPair made. It must have no instances. Any other class,
/// or one with subclasses, is left alone with a warning.
///
/// # Safety
/// `cls` is Nil or a class. Nothing uses the class, its methods or an instance of it afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_disposeClassPair(cls: MaybeClass) {
    // SAFETY: the caller has done with the class.
    cls.inspect(|&class| unsafe { allocate::dispose_class(class) });
}

/// Returns a registered sibling of the class, with the same ivars and metaclass, and copies of its
/// instance methods.
///
/// # Safety
/// `original` is Nil or a class; `name` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_duplicateClass(
    original: MaybeClass,
    name: CString,
    extra_bytes: usize,
) -> MaybeClass {
    Registry::lock().duplicate(original?, name?, extra_bytes)
}
