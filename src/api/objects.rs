//! An object's class, memory and copies.

use super::types::*;
use crate::foundation;
use crate::memory::{allocate, dispose};
use crate::model::{Class, Object, dialect};
use crate::sys::text::Text;

/// Allocates a zeroed instance with `extra_bytes` after its ivars, and runs its C++ constructors.
/// Returns nil if there is no memory.
///
/// # Safety
/// `cls` is Nil or a class.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_createInstance(
    cls: MaybeClass,
    extra_bytes: usize,
) -> MaybeObject {
    allocate::create(cls?, extra_bytes)
}

/// Destroys and frees an instance that the runtime allocated. Returns nil.
///
/// # Safety
/// `object` is nil or a live object. The runtime allocated the object, and it is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn object_dispose(object: MaybeObject) -> MaybeObject {
    // SAFETY: the caller has done with the object.
    unsafe { allocate::dispose(object?) };
    None
}

/// Makes an instance of zeroed, aligned memory that is large enough. Returns nil for a class of
/// GNUstep's ABI, whose instances need a header.
///
/// # Safety
/// `cls` is Nil or a class. `memory` is null, or zeroed and large enough for an instance.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_constructInstance(
    cls: MaybeClass,
    memory: Untyped,
) -> MaybeObject {
    allocate::construct_in(memory?, cls?)
}

/// Destroys an instance without freeing it, and returns its memory.
///
/// # Safety
/// `object` is nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_destructInstance(object: MaybeObject) -> Untyped {
    object.inspect(|&object| dispose::destruct(object))
}

/// Copies an object and the `extra_bytes` after its ivars. GNUstep's dialect takes the total size.
///
/// # Safety
/// `object` is nil or a live object. The object has the bytes that are asked for.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn object_copy(
    object: MaybeObject,
    extra_bytes: usize,
) -> MaybeObject {
    let included = if dialect::of_caller().copy_takes_total_size {
        object?.class().instance_size()
    } else {
        0
    };
    // SAFETY: the object has those bytes.
    unsafe { allocate::copy(object?, extra_bytes.saturating_sub(included)) }
}

/// The address of the extra bytes that the object was allocated with.
///
/// # Safety
/// `object` is nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn object_getIndexedIvars(object: MaybeObject) -> Token {
    let object = object.filter(|object| !object.is_tagged());
    object.map_or(0, |object| object.address() + object.class().instance_size())
}

/// The object's class.
///
/// # Safety
/// `object` is nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn object_getClass(object: MaybeObject) -> MaybeClass {
    object?.visible_class()
}

/// Gives the object another class, and returns the old one.
///
/// # Safety
/// `object` is nil or a live object. `cls` is Nil or a class whose ivars the object has room for.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn object_setClass(object: MaybeObject, cls: ClassWord) -> ClassWord {
    // SAFETY: the word is what the header says, or a Foundation's notice of death.
    object.map_or(0, |object| unsafe { foundation::set_class(object, cls) })
}

/// The name of the object's class.
///
/// # Safety
/// `object` is nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn object_getClassName(object: MaybeObject) -> LastingString {
    object
        .and_then(Object::visible_class)
        .map(super::classes::name_of)
        .or_else(|| dialect::of_caller().class_name_of_nil.map(Text::new))
}

/// Whether the object is a class or a metaclass.
///
/// # Safety
/// `object` is nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn object_isClass(object: MaybeObject) -> Answer {
    object.and_then(Object::try_class).is_some_and(Class::is_meta)
}
