//! Declared properties and their attributes.

use super::types::*;
use crate::encoding::attributes;
use crate::model::Registry;
use crate::sys::heap;
use crate::sys::text::Str;

/// # Safety
/// `list` is null, or has `count` attributes whose strings are null or C strings.
pub(super) unsafe fn join(list: *const Attribute, count: c_uint) -> std::ffi::CString {
    // SAFETY: the caller's promise.
    let pair = |index| unsafe {
        let Attribute { name, value } = list.add(index).read();
        Some((Str::from_ptr(name)?.bytes(), Str::from_ptr(value)?.bytes()))
    };
    let pairs = (0..if list.is_null() { 0 } else { count as usize }).filter_map(pair);
    std::ffi::CString::new(attributes::join(pairs)).expect("its parts were C strings")
}

/// Finds a property of the class or of a superclass. A metaclass has the class properties.
///
/// # Safety
/// `cls` is Nil or a class; `name` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_getProperty(cls: MaybeClass, name: CString) -> MaybeProperty {
    Registry::lock().property(cls?, name?)
}

/// Returns the class's own properties in a null-terminated array, for the caller to free.
///
/// # Safety
/// `cls` is Nil or a class; `count` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_copyPropertyList(
    cls: MaybeClass,
    count: Count,
) -> *mut MaybeProperty {
    let mut registry = Registry::lock();
    heap::c_array(cls.map_or(&[], |class| registry.properties(class)), count)
}

/// Declares a property. Returns NO if the class has or inherits one of that name.
///
/// # Safety
/// `cls` is Nil or a class; `name` is null or a C string. `attributes` is null, or has `count`
/// entries.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_addProperty(
    cls: MaybeClass,
    name: CString,
    attributes: *const Attribute,
    count: c_uint,
) -> Answer {
    // SAFETY: there are that many attributes.
    let attributes = unsafe { join(attributes, count) };
    cls.zip(name).is_some_and(|(class, name)| {
        Registry::lock().add_property(class, name, Str::new(&attributes), false)
    })
}

/// Like class_addProperty, but replaces a property of that name.
///
/// # Safety
/// `cls` is Nil or a class; `name` is null or a C string. `attributes` is null, or has `count`
/// entries.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_replaceProperty(
    cls: MaybeClass,
    name: CString,
    attributes: *const Attribute,
    count: c_uint,
) {
    // SAFETY: there are that many attributes.
    let attributes = unsafe { join(attributes, count) };
    cls.zip(name).map(|(class, name)| {
        Registry::lock().add_property(class, name, Str::new(&attributes), true)
    });
}

/// The property's name.
///
/// # Safety
/// `property` is null or a property.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn property_getName(property: MaybeProperty) -> LastingString {
    Some(property?.name)
}

/// The property's attributes, as one string.
///
/// # Safety
/// `property` is null or a property.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn property_getAttributes(property: MaybeProperty) -> LastingString {
    Some(property?.attributes())
}

fn parse(property: MaybeProperty) -> Vec<(&'static [u8], &'static [u8])> {
    property.map(|property| attributes::parse(property.attributes().bytes())).unwrap_or_default()
}

/// Returns the attributes in an array for the caller to free, which frees their strings too.
///
/// # Safety
/// `property` is null or a property; `count` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn property_copyAttributeList(
    property: MaybeProperty,
    count: Count,
) -> *mut Attribute {
    let mut strings = Vec::new();
    let mut add = |string: &[u8]| {
        strings.extend([string, b"\0"].concat());
        strings.len() - string.len() - 1
    };
    let offsets: Vec<_> =
        parse(property).into_iter().map(|(name, value)| [add(name), add(value)]).collect();
    heap::c_array_with_tail(count, offsets.len(), &strings, |index, strings| {
        let [name, value] = offsets[index].map(|offset| strings.wrapping_add(offset));
        Attribute { name, value }
    })
}

/// Returns one attribute's value for the caller to free, or null if the property lacks it.
///
/// # Safety
/// `property` is null or a property; `name` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn property_copyAttributeValue(
    property: MaybeProperty,
    name: CString,
) -> *mut c_char {
    let found = parse(property).into_iter().find(|(own, _)| Some(*own) == name.map(Str::bytes));
    found.map_or(std::ptr::null_mut(), |(_, value)| heap::c_string(value))
}
