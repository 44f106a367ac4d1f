//! A class's name, superclass, size and version.

use super::types::*;
use crate::dispatch::initialize;
use crate::model::{self, Class, World, flag};
use crate::sys::text::Text;
use std::sync::atomic::Ordering::Relaxed;

/// The class's name, or "nil".
///
/// # Safety
/// `cls` is Nil or a class.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_getName(cls: MaybeClass) -> LastingString {
    Some(cls.map_or(Text::new(c"nil"), Class::name))
}

/// The superclass, which is Nil for a root class.
///
/// # Safety
/// `cls` is Nil or a class.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_getSuperclass(cls: MaybeClass) -> MaybeClass {
    cls?.superclass()
}

/// Gives a class another superclass, and returns the old one. Its ivars do not move, so the new
/// superclass must be no larger. Returns Nil if the class is in use and the two roots count
/// references in different ways.
///
/// # Safety
/// `cls` and `superclass` are each Nil or a class.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_setSuperclass(
    cls: MaybeClass,
    superclass: MaybeClass,
) -> MaybeClass {
    let (class, superclass, old) = (cls?.non_meta(), superclass?.non_meta(), cls?.superclass());
    if class.has(flag::INITIALIZED) {
        initialize::ensure(superclass);
    }
    World::lock().set_superclass(class, superclass).then_some(old)?
}

/// Whether this is a metaclass.
///
/// # Safety
/// `cls` is Nil or a class.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_isMetaClass(cls: MaybeClass) -> Answer {
    cls.is_some_and(Class::is_meta)
}

/// The size of an instance, in bytes.
///
/// # Safety
/// `cls` is Nil or a class.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_getInstanceSize(cls: MaybeClass) -> usize {
    cls.map_or(0, Class::instance_size)
}

/// The number that class_setVersion last stored, or 0.
///
/// # Safety
/// `cls` is Nil or a class.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_getVersion(cls: MaybeClass) -> c_int {
    cls.map_or(0, |class| class.version().load(Relaxed))
}

/// Stores a number with the class, for archivers.
///
/// # Safety
/// `cls` is Nil or a class.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_setVersion(cls: MaybeClass, version: c_int) {
    cls.inspect(|class| class.version().store(version, Relaxed));
}

/// Makes this the class of every pointer whose low three bits equal `tag`. Returns NO if the tag
/// is not 1 to 7, or is taken.
///
/// # Safety
/// `cls` is Nil or a class.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_registerSmallObjectClass_np(
    cls: MaybeClass,
    tag: usize,
) -> Answer {
    cls.is_some_and(|class| model::register_tag(class, tag))
}
