//! A class's name, superclass, size and version.

use super::types::*;
use crate::dispatch::initialize;
use crate::model::{self, Class, Registry, flag};
use crate::sys::hook::Hook;
use crate::sys::text::Text;
use std::sync::atomic::Ordering::Relaxed;

static NAMER: Hook<extern "C-unwind" fn(Class) -> LastingString> = Hook::new();

/// The class's name. If its image gave it none, the hook is asked for one.
#[inline]
pub(super) fn name_of(class: Class) -> Text {
    #[cold]
    fn ask_for_name(class: Class) {
        if let Some(name) = NAMER.get().and_then(|namer| namer(class)) {
            Registry::lock().give_name(class, name);
        }
    }
    if class.is_nameless() {
        ask_for_name(class.non_meta());
    }
    class.name()
}

/// Puts a hook at the head of the chain that names a class whose metadata has a null name, when
/// its name is first asked for. The result is copied. `previous` is set, before the hook can run,
/// to the one that it should ask about classes that it does not know.
///
/// # Safety
/// `hook` is null or a function of the declared type; `previous` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_setHook_lazyClassNamer(
    hook: ClassNamer,
    previous: Option<&mut ClassNamer>,
) {
    extern "C-unwind" fn end_of_chain(_: Class) -> LastingString {
        None
    }
    let Some((hook, previous)) = hook.zip(previous) else { return };
    NAMER.chain(hook, |head| *previous = head.or(Some(end_of_chain)));
}

/// The class's name, or "nil".
///
/// # Safety
/// `cls` is Nil or a class.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_getName(cls: MaybeClass) -> LastingString {
    Some(cls.map_or(Text::new(c"nil"), name_of))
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
    Registry::lock().set_superclass(class, superclass).then_some(old)?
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
