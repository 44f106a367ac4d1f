//! Finding, adding, reading and writing instance variables.

use super::types::*;
use crate::abi::Ownership;
use crate::memory::accessor::Variable;
use crate::model::{Ivar, Object, Registry, address_of};
use crate::sys::heap;
use crate::sys::text::Str;

/// Finds an ivar of the class or of a superclass.
///
/// # Safety
/// `cls` is Nil or a class; `name` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_getInstanceVariable(
    cls: MaybeClass,
    name: CString,
) -> MaybeIvar {
    Registry::lock().ivar(cls?, name?)
}

/// Finds an ivar of the class object itself. There is only the root class's isa.
///
/// # Safety
/// `cls` is Nil or a class; `name` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_getClassVariable(
    cls: MaybeClass,
    name: CString,
) -> MaybeIvar {
    Registry::lock().ivar(cls?.metaclass(), name?)
}

/// Returns the class's own ivars in a null-terminated array, for the caller to free.
///
/// # Safety
/// `cls` is Nil or a class; `count` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_copyIvarList(
    cls: MaybeClass,
    count: Count,
) -> *mut MaybeIvar {
    let mut registry = Registry::lock();
    heap::c_array(cls.map_or(&[], |class| registry.ivars(class)), count)
}

/// Adds an ivar to a class that is not yet registered. Its alignment is 2 to the `log_alignment`.
/// Any number of ivars may have a null or empty name.
///
/// # Safety
/// `cls` is Nil or a class; `name` and `types` are each null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_addIvar(
    cls: MaybeClass,
    name: CString,
    size: usize,
    log_alignment: u8,
    types: CString,
) -> Answer {
    let [name, types] = [name, types].map(|it| it.unwrap_or(Str::new(c"")));
    cls.is_some_and(|class| Registry::lock().add_ivar(class, name, size, log_alignment, types))
}

/// Which of the class's words are strong references, as Apple's ABI records it, or null.
///
/// # Safety
/// `cls` is Nil or a class.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_getIvarLayout(cls: MaybeClass) -> IvarLayout<'static> {
    Registry::lock().ivar_layouts(cls?)[0]
}

/// Which of the class's words are weak references, as Apple's ABI records it, or null.
///
/// # Safety
/// `cls` is Nil or a class.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_getWeakIvarLayout(cls: MaybeClass) -> IvarLayout<'static> {
    Registry::lock().ivar_layouts(cls?)[1]
}

/// Sets what class_getIvarLayout returns, for a class made at run time.
///
/// # Safety
/// `cls` is Nil or a class; `layout` is null or a layout string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_setIvarLayout(cls: MaybeClass, layout: IvarLayout) {
    cls.inspect(|&class| Registry::lock().set_ivar_layout(class, false, layout));
}

/// Sets what class_getWeakIvarLayout returns, for a class made at run time.
///
/// # Safety
/// `cls` is Nil or a class; `layout` is null or a layout string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_setWeakIvarLayout(cls: MaybeClass, layout: IvarLayout) {
    cls.inspect(|&class| Registry::lock().set_ivar_layout(class, true, layout));
}

/// Would hide an ivar from a garbage collector. There is none, so like GCC's own this does nothing.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_ivar_set_gcinvisible(
    _cls: MaybeClass,
    _name: CString,
    _invisible: Flag,
) {
}

/// The ivar's name.
///
/// # Safety
/// `ivar` is null or an ivar.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn ivar_getName(ivar: MaybeIvar) -> LastingString {
    Some(ivar?.name)
}

/// The ivar's type encoding.
///
/// # Safety
/// `ivar` is null or an ivar.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn ivar_getTypeEncoding(ivar: MaybeIvar) -> LastingString {
    Some(ivar?.types)
}

/// The ivar's distance from the start of its object.
///
/// # Safety
/// `ivar` is null or an ivar.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn ivar_getOffset(ivar: MaybeIvar) -> isize {
    ivar.map_or(0, |ivar| ivar.offset as isize)
}

fn find(object: MaybeObject, name: CString) -> MaybeIvar {
    let class = object.filter(|object| !object.is_tagged())?.try_class()?;
    Registry::lock().ivar(class, name?)
}

/// # Safety
/// The object has that ivar, and it is a word long.
unsafe fn variable(object: MaybeObject, ivar: MaybeIvar) -> Option<(Variable, Ivar)> {
    // SAFETY: the caller's promise.
    Some((
        unsafe { Variable::within(object.filter(|it| !it.is_tagged())?, ivar?.offset as isize) },
        ivar?,
    ))
}

/// GNUstep passes the address of an ivar's value, where the others pass the value.
fn passes_addresses(object: MaybeObject) -> bool {
    object.map(Object::class).is_some_and(|class| class.own_rules().class.passes_ivar_addresses)
}

/// Reads an ivar that holds an object.
///
/// # Safety
/// `object` is nil or a live object; `ivar` is null or an ivar. The object has that ivar.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn object_getIvar(
    object: MaybeObject,
    ivar: MaybeIvar,
) -> MaybeObject {
    // SAFETY: the ivar is the object's.
    unsafe { variable(object, ivar) }.and_then(|(variable, ivar)| variable.load_ivar(ivar))
}

/// Stores an object in an ivar: strongly or weakly if ARC declared it so, else unretained.
///
/// # Safety
/// `object` and `value` are each nil or a live object; `ivar` is null or an ivar. The object has
/// that ivar.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn object_setIvar(
    object: MaybeObject,
    ivar: MaybeIvar,
    value: MaybeObject,
) {
    // SAFETY: the ivar is the object's.
    unsafe { variable(object, ivar) }
        .inspect(|(variable, ivar)| variable.store_ivar(ivar, value, Ownership::Unretained));
}

/// Like object_setIvar, but stores strongly where the ownership is not known.
///
/// # Safety
/// `object` and `value` are each nil or a live object; `ivar` is null or an ivar. The object has
/// that ivar.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn object_setIvarWithStrongDefault(
    object: MaybeObject,
    ivar: MaybeIvar,
    value: MaybeObject,
) {
    // SAFETY: the ivar is the object's.
    unsafe { variable(object, ivar) }
        .inspect(|(variable, ivar)| variable.store_ivar(ivar, value, Ownership::Strong));
}

/// Finds a pointer-sized ivar by name and gives its value. For a GNUstep class, gives its address.
///
/// # Safety
/// `object` is nil or a live object; `name` is null or a C string; `value` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn object_getInstanceVariable(
    object: MaybeObject,
    name: CString,
    value: Option<&mut Token>,
) -> MaybeIvar {
    let ivar = find(object, name);
    let word = match ivar {
        Some(ivar) if passes_addresses(object) => address_of(object) + ivar.offset,
        // SAFETY: the ivar is the object's.
        _ => value.as_ref().map_or(0, |_| address_of(unsafe { object_getIvar(object, ivar) })),
    };
    put(value, word);
    ivar
}

/// Finds a pointer-sized ivar by name and stores `value` as object_setIvar would. For a GNUstep
/// class, copies an ivar of any size from the address `value`.
///
/// # Safety
/// `object` is nil or a live object; `name` is null or a C string. `value` is what the class's ABI
/// takes.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn object_setInstanceVariable(
    object: MaybeObject,
    name: CString,
    value: Untyped,
) -> MaybeIvar {
    let ivar = find(object, name)?;
    // SAFETY: the ivar is the object's, and the value is what its ABI takes.
    unsafe {
        if !passes_addresses(object) {
            object_setIvar(object, Some(ivar), value);
        } else if ivar.size != usize::MAX {
            ((address_of(object) + ivar.offset) as *mut u8)
                .copy_from(value?.address() as *const u8, ivar.size);
        }
    }
    Some(ivar)
}

/// Finds an ivar by name and stores `value` as object_setIvarWithStrongDefault would.
///
/// # Safety
/// `object` is nil or a live object; `name` is null or a C string. `value` is nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn object_setInstanceVariableWithStrongDefault(
    object: MaybeObject,
    name: CString,
    value: Untyped,
) -> MaybeIvar {
    // SAFETY: the ivar is the object's.
    find(object, name)
        .inspect(|&ivar| unsafe { object_setIvarWithStrongDefault(object, Some(ivar), value) })
}
