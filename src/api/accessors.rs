//! The getters and setters that compilers call for properties.

use super::types::*;
use crate::memory::accessor::{self, Taking, Variable};

/// # Safety
/// The object has an `id` at `offset`.
#[inline]
unsafe fn set(owner: MaybeObject, offset: isize, value: MaybeObject, taking: Taking, atomic: bool) {
    let Some(owner) = owner else { return };
    // SAFETY: the caller's promise.
    unsafe { Variable::within(owner, offset) }.set_property(owner, value, taking, atomic);
}

/// Reads the object at `offset` in `owner`. An atomic read is retained and autoreleased.
///
/// # Safety
/// `owner` is nil or a live object. `owner` has an `id` at `offset`.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_getProperty(
    owner: MaybeObject,
    _selector: MaybeSelector,
    offset: isize,
    atomic: Flag,
) -> MaybeObject {
    if offset == 0 {
        // The first word is the isa, which may hold a count as well as the class.
        return owner?.visible_class().map(Into::into);
    }
    // SAFETY: the offset is that of an ivar of this type.
    let variable = unsafe { Variable::within(owner?, offset) };
    if atomic.holds() { variable.get_atomically()?.autorelease() } else { variable.get() }
}

/// Stores an object at `offset` in `owner`: retained if `copy` is 0, a mutable copy if it is 2,
/// and otherwise a copy.
///
/// # Safety
/// `owner` and `value` are each nil or a live object. `owner` has an `id` at `offset`.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_setProperty(
    owner: MaybeObject,
    _selector: MaybeSelector,
    offset: isize,
    value: MaybeObject,
    atomic: Flag,
    copy: i8,
) {
    let taking = match copy {
        0 => Taking::Retain,
        2 => Taking::MutableCopy,
        _ => Taking::Copy,
    };
    // SAFETY: the offset is that of an ivar of this type.
    unsafe { set(owner, offset, value, taking, atomic.holds()) }
}

/// The setter of an atomic, retaining property.
///
/// # Safety
/// `owner` and `value` are each nil or a live object. `owner` has an `id` at `offset`.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_setProperty_atomic(
    owner: MaybeObject,
    _selector: MaybeSelector,
    value: MaybeObject,
    offset: isize,
) {
    // SAFETY: the offset is that of an ivar of this type.
    unsafe { set(owner, offset, value, Taking::Retain, true) }
}

/// The setter of an atomic, copying property.
///
/// # Safety
/// `owner` and `value` are each nil or a live object. `owner` has an `id` at `offset`.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_setProperty_atomic_copy(
    owner: MaybeObject,
    _selector: MaybeSelector,
    value: MaybeObject,
    offset: isize,
) {
    // SAFETY: the offset is that of an ivar of this type.
    unsafe { set(owner, offset, value, Taking::Copy, true) }
}

/// The setter of a nonatomic, retaining property.
///
/// # Safety
/// `owner` and `value` are each nil or a live object. `owner` has an `id` at `offset`.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_setProperty_nonatomic(
    owner: MaybeObject,
    _selector: MaybeSelector,
    value: MaybeObject,
    offset: isize,
) {
    // SAFETY: the offset is that of an ivar of this type.
    unsafe { set(owner, offset, value, Taking::Retain, false) }
}

/// The setter of a nonatomic, copying property.
///
/// # Safety
/// `owner` and `value` are each nil or a live object. `owner` has an `id` at `offset`.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_setProperty_nonatomic_copy(
    owner: MaybeObject,
    _selector: MaybeSelector,
    value: MaybeObject,
    offset: isize,
) {
    // SAFETY: the offset is that of an ivar of this type.
    unsafe { set(owner, offset, value, Taking::Copy, false) }
}

/// Copies `size` bytes to or from a property. An atomic copy is never torn.
///
/// # Safety
/// Both buffers hold `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_copyStruct(
    to: *mut c_void,
    from: *const c_void,
    size: isize,
    atomic: Flag,
    _has_objects: Flag,
) {
    // SAFETY: both hold that many bytes.
    unsafe {
        accessor::copy_struct(
            to.cast(),
            from.cast(),
            size as usize,
            atomic.holds().then(|| [to.addr(), from.addr()]),
        )
    }
}

/// GNUstep's name for objc_copyStruct.
///
/// # Safety
/// Both buffers hold `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_copyPropertyStruct(
    to: *mut c_void,
    from: *const c_void,
    size: isize,
    atomic: Flag,
    has_objects: Flag,
) {
    // SAFETY: the caller makes the same promise.
    unsafe { objc_copyStruct(to, from, size, atomic, has_objects) }
}

/// Like objc_copyStruct, when `from` is the property.
///
/// # Safety
/// Both buffers hold `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_getPropertyStruct(
    to: *mut c_void,
    from: *const c_void,
    size: isize,
    atomic: Flag,
    _has_objects: Flag,
) {
    // SAFETY: both hold that many bytes.
    unsafe {
        accessor::copy_struct(
            to.cast(),
            from.cast(),
            size as usize,
            atomic.holds().then(|| [from.addr(); 2]),
        )
    }
}

/// Like objc_copyStruct, when `to` is the property.
///
/// # Safety
/// Both buffers hold `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_setPropertyStruct(
    to: *mut c_void,
    from: *const c_void,
    size: isize,
    atomic: Flag,
    _has_objects: Flag,
) {
    // SAFETY: both hold that many bytes.
    unsafe {
        accessor::copy_struct(
            to.cast(),
            from.cast(),
            size as usize,
            atomic.holds().then(|| [to.addr(); 2]),
        )
    }
}

/// Copies a C++ object to or from an atomic property, by calling `copier`.
///
/// # Safety
/// `copier` is null or a function of the declared type. `copier` may be called with `to` and
/// `from`.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_copyCppObjectAtomic(
    to: *mut c_void,
    from: *const c_void,
    copier: CxxCopier,
) {
    copier
        .inspect(|copier| accessor::copy_cxx_object([to.addr(), from.addr()], || copier(to, from)));
}

/// Like objc_copyCppObjectAtomic, when `from` is the property.
///
/// # Safety
/// `copier` is null or a function of the declared type. `copier` may be called with `to` and
/// `from`.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_getCppObjectAtomic(
    to: *mut c_void,
    from: *const c_void,
    copier: CxxCopier,
) {
    copier.inspect(|copier| accessor::copy_cxx_object([from.addr(); 2], || copier(to, from)));
}

/// Like objc_copyCppObjectAtomic, when `to` is the property.
///
/// # Safety
/// `copier` is null or a function of the declared type. `copier` may be called with `to` and
/// `from`.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_setCppObjectAtomic(
    to: *mut c_void,
    from: *const c_void,
    copier: CxxCopier,
) {
    copier.inspect(|copier| accessor::copy_cxx_object([to.addr(); 2], || copier(to, from)));
}
