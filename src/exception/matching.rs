//! Whether a handler for a class takes a thrown object. A program may replace the rule.

use crate::model::{Class, Id, Object};
use crate::sys::hook::Hook;
use std::ffi::c_int;

pub type Matcher = extern "C-unwind" fn(Option<Class>, Id) -> c_int;

pub static MATCHER: Hook<Matcher> = Hook::new();

/// The matcher that is in place until a program sets another.
pub extern "C-unwind" fn standard_matcher(class: Option<Class>, object: Id) -> c_int {
    let is_instance =
        |class| object.and_then(Object::try_class).is_some_and(|own| own.descends_from(class));
    class.is_none_or(is_instance).into()
}

pub(super) fn matches(class: Option<Class>, object: Id) -> bool {
    MATCHER.get().unwrap_or(standard_matcher)(class, object) != 0
}
