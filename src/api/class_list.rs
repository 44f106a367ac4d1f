//! Finding classes by name, and listing them.

use super::class_hooks::{ask_apple_hook, ask_every_hook};
use super::types::*;
use crate::builtin::ensure_started;
use crate::model::{Class, Registry, dialect, names};
use crate::sys::heap;
use crate::sys::text::Str;

#[inline]
fn look_up(name: Str) -> MaybeClass {
    names::defined(name).or_else(|| look_further(name))
}

#[cold]
fn look_further(name: Str) -> MaybeClass {
    ensure_started();
    names::find(name)
}

/// Apple's hook stands for classes that exist but are not loaded yet, so every lookup asks it.
#[inline(always)]
pub(super) fn find(name: Str) -> MaybeClass {
    look_up(name).or_else(|| ask_apple_hook(name))
}

/// Like `find`, but also asks the GNU runtimes' hooks, which may load a bundle.
#[inline(always)]
pub(super) fn get(name: CString) -> MaybeClass {
    look_up(name?).or_else(|| ask_every_hook(name?))
}

#[cold]
pub(super) fn refuse(name: CString) -> Class {
    fatal!("class {} was not found", name.unwrap_or(Str::new(c"(null)")))
}

pub(super) fn all() -> Vec<Class> {
    ensure_started();
    Registry::lock().named_classes()
}

/// Returns the class of this name, or else what the class hooks supply, or Nil.
///
/// # Safety
/// `name` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_getClass(name: CString) -> MaybeClass {
    get(name)
}

/// Like objc_getClass, but asks only the hooks from objc_setHook_getClass.
///
/// # Safety
/// `name` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_lookUpClass(name: CString) -> MaybeClass {
    find(name?)
}

/// Like objc_getClass, but stops the program if there is no such class.
///
/// # Safety
/// `name` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_getRequiredClass(name: CString) -> MaybeClass {
    Some(get(name).unwrap_or_else(|| refuse(name)))
}

/// Like objc_getClass, for the metaclass.
///
/// # Safety
/// `name` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_getMetaClass(name: CString) -> MaybeClass {
    get(name).map(Class::isa)
}

/// Copies up to `room` classes to `buffer`. With no buffer, or in Apple's dialect, returns how
/// many there are; otherwise how many were copied.
///
/// # Safety
/// `buffer` is null, or has room for `room` classes.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_getClassList(buffer: *mut MaybeClass, room: c_int) -> c_int {
    let classes = all();
    // SAFETY: the buffer has that much room.
    let copied = unsafe { fill(buffer, room.max(0) as usize, &classes) };
    (if buffer.is_null() || dialect::of_caller().class_list_returns_total {
        classes.len()
    } else {
        copied
    }) as c_int
}

/// Returns all classes in a null-terminated array, for the caller to free.
///
/// # Safety
/// `count` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_copyClassList(count: Count) -> *mut MaybeClass {
    heap::c_array(&all(), count)
}

/// Returns each class in turn, and then Nil. `state` starts as null, and holds memory until Nil has
/// been returned. objc_copyClassList replaces this function of libobjc2's.
///
/// # Safety
/// `state` is null, or a variable that only this function has changed since it was null.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_next_class(state: Option<&mut ClassWalk>) -> MaybeClass {
    let state = state?;
    let class = state.get_or_insert_with(|| Box::new(all().into_iter())).next();
    if class.is_none() {
        *state = None;
    }
    class
}

/// Lets a second name find the class. Returns NO if that name means another class.
///
/// # Safety
/// `cls` is Nil or a class; `alias` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_registerAlias_np(cls: MaybeClass, alias: CString) -> Answer {
    alias.zip(cls).is_some_and(|(alias, class)| names::add_alias(alias, class))
}
