//! Finding and building protocols, and asking what conforms to them.

use super::properties::join;
use super::types::*;
use crate::abi::member_kind;
use crate::builtin::ensure_started;
use crate::model::{Description, Protocol, Registry, dialect};
use crate::sys::heap;
use crate::sys::text::Str;

/// Finds a protocol by name.
///
/// # Safety
/// `name` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_getProtocol(name: CString) -> MaybeProtocol {
    ensure_started();
    Registry::lock().protocol(name?)
}

/// Returns all protocols in a null-terminated array, for the caller to free.
///
/// # Safety
/// `count` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_copyProtocolList(count: Count) -> ProtocolArray {
    ensure_started();
    heap::c_array(&Registry::lock().all_protocols(), count)
}

/// The protocol's name.
///
/// # Safety
/// `protocol` is nil or a protocol.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn protocol_getName(protocol: MaybeProtocol) -> LastingString {
    protocol.map(Protocol::name).or_else(|| dialect::of_caller().protocol_name_of_nil.map(Str::new))
}

/// Whether two protocols have one name. Each image may have its own copy of a protocol.
///
/// # Safety
/// `first` and `second` are each nil or a protocol.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn protocol_isEqual(
    first: MaybeProtocol,
    second: MaybeProtocol,
) -> Answer {
    first.map(Protocol::name) == second.map(Protocol::name)
}

/// Whether a protocol is the other, or adopts it directly or indirectly.
///
/// # Safety
/// `protocol` and `other` are each nil or a protocol.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn protocol_conformsToProtocol(
    protocol: MaybeProtocol,
    other: MaybeProtocol,
) -> Answer {
    protocol
        .zip(other)
        .is_some_and(|(protocol, other)| Registry::lock().any_conforms(vec![protocol], other))
}

/// Returns the protocols that this one adopts directly, in an array for the caller to free.
///
/// # Safety
/// `protocol` is nil or a protocol; `count` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn protocol_copyProtocolList(
    protocol: MaybeProtocol,
    count: Count,
) -> ProtocolArray {
    let mut registry = Registry::lock();
    heap::c_array(protocol.map_or(&[], |protocol| &registry.contents(protocol).adopted), count)
}

/// Whether the class conforms to the protocol. Only GNUstep's dialect looks at superclasses.
///
/// # Safety
/// `cls` is Nil or a class; `protocol` is nil or a protocol.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_conformsToProtocol(
    cls: MaybeClass,
    protocol: MaybeProtocol,
) -> Answer {
    cls.zip(protocol).is_some_and(|(class, protocol)| {
        let is_inherited = dialect::of_caller().conformance_is_inherited;
        Registry::lock().conforms(class, protocol, is_inherited)
    })
}

/// Makes the class adopt a protocol. Returns NO if it conforms already.
///
/// # Safety
/// `cls` is Nil or a class; `protocol` is nil or a protocol.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_addProtocol(
    cls: MaybeClass,
    protocol: MaybeProtocol,
) -> Answer {
    cls.zip(protocol)
        .is_some_and(|(class, protocol)| Registry::lock().adopt_protocol(class, protocol))
}

/// Returns the protocols that the class itself adopts, in an array for the caller to free.
///
/// # Safety
/// `cls` is Nil or a class; `count` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_copyProtocolList(
    cls: MaybeClass,
    count: Count,
) -> ProtocolArray {
    let mut registry = Registry::lock();
    heap::c_array(cls.map_or(&[], |class| registry.adopted_protocols(class)), count)
}

fn kind(required: Flag, instance: Flag) -> usize {
    member_kind(required.holds(), instance.holds())
}

fn describe(method: Description) -> MethodDescription {
    let types = method.types.filter(|_| dialect::of_caller().descriptions_are_typed);
    MethodDescription {
        name: Some(Registry::lock().typed_selector(method.name, types)),
        types: method.types,
    }
}

fn find_method(
    protocol: MaybeProtocol,
    selector: MaybeSelector,
    kind: usize,
) -> Option<Description> {
    let searches_adopted = dialect::of_caller().descriptions_search_adopted;
    let (name, mut registry) = (selector?.name(), Registry::lock());
    let searched =
        if searches_adopted { registry.closure(vec![protocol?]) } else { vec![protocol?] };
    searched.into_iter().find_map(|it| {
        registry.contents(it).methods[kind].iter().copied().find(|it| it.name == name)
    })
}

/// Finds a method that the protocol declares. Except in GCC's dialect, adopted protocols count.
///
/// # Safety
/// `protocol` is nil or a protocol; `selector` is null or a selector.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn protocol_getMethodDescription(
    protocol: MaybeProtocol,
    selector: MaybeSelector,
    required: Flag,
    instance: Flag,
) -> MethodDescription {
    find_method(protocol, selector, kind(required, instance)).map(describe).unwrap_or_default()
}

/// A declared method's types, with the classes of objects where the compiler recorded them.
///
/// # Safety
/// `protocol` is nil or a protocol; `selector` is null or a selector.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn _protocol_getMethodTypeEncoding(
    protocol: MaybeProtocol,
    selector: MaybeSelector,
    required: Flag,
    instance: Flag,
) -> LastingString {
    find_method(protocol, selector, kind(required, instance))?.extended_types
}

/// Returns the protocol's own methods of one kind, in an array for the caller to free.
///
/// # Safety
/// `protocol` is nil or a protocol; `count` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn protocol_copyMethodDescriptionList(
    protocol: MaybeProtocol,
    required: Flag,
    instance: Flag,
    count: Count,
) -> *mut MethodDescription {
    let methods = protocol.map(|protocol| {
        Registry::lock().contents(protocol).methods[kind(required, instance)].clone()
    });
    heap::c_array(&methods.into_iter().flatten().map(describe).collect::<Vec<_>>(), count)
}

/// Finds a property of the protocol, or of one that it adopts.
///
/// # Safety
/// `protocol` is nil or a protocol; `name` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn protocol_getProperty(
    protocol: MaybeProtocol,
    name: CString,
    required: Flag,
    instance: Flag,
) -> MaybeProperty {
    let (name, kind, mut registry) = (name?, kind(required, instance), Registry::lock());
    let mut searched = registry.closure(vec![protocol?]).into_iter();
    searched.find_map(|it| {
        registry.contents(it).properties[kind].iter().copied().find(|it| it.name == name)
    })
}

fn copy_properties(protocol: MaybeProtocol, count: Count, kind: usize) -> *mut MaybeProperty {
    let mut registry = Registry::lock();
    heap::c_array(
        protocol.map_or(&[], |protocol| &registry.contents(protocol).properties[kind]),
        count,
    )
}

/// Returns the protocol's own required instance properties, in an array for the caller to free.
///
/// # Safety
/// `protocol` is nil or a protocol; `count` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn protocol_copyPropertyList(
    protocol: MaybeProtocol,
    count: Count,
) -> *mut MaybeProperty {
    copy_properties(protocol, count, member_kind(true, true))
}

/// Like protocol_copyPropertyList, for properties of any one kind.
///
/// # Safety
/// `protocol` is nil or a protocol; `count` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn protocol_copyPropertyList2(
    protocol: MaybeProtocol,
    count: Count,
    required: Flag,
    instance: Flag,
) -> *mut MaybeProperty {
    copy_properties(protocol, count, kind(required, instance))
}

/// Starts a protocol. Returns nil if the name is taken.
///
/// # Safety
/// `name` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_allocateProtocol(name: CString) -> MaybeProtocol {
    ensure_started();
    Registry::lock().allocate_protocol(name?)
}

/// Finishes a protocol: its name now finds it, and it can no longer be changed.
///
/// # Safety
/// `protocol` is nil or a protocol.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_registerProtocol(protocol: MaybeProtocol) {
    protocol.inspect(|&protocol| Registry::lock().finish_protocol(protocol));
}

/// Declares a method in a protocol that is not yet registered.
///
/// # Safety
/// `protocol` is nil or a protocol; `selector` is null or a selector; `types` is null or a C
/// string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn protocol_addMethodDescription(
    protocol: MaybeProtocol,
    selector: MaybeSelector,
    types: CString,
    required: Flag,
    instance: Flag,
) {
    if let Some((protocol, selector)) = protocol.zip(selector)
        && let Some(contents) = Registry::lock().unfinished_protocol(protocol)
    {
        contents.add_method(kind(required, instance), selector.name(), types);
    }
}

/// Makes a protocol that is not yet registered adopt another.
///
/// # Safety
/// `protocol` and `adopted` are each nil or a protocol.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn protocol_addProtocol(
    protocol: MaybeProtocol,
    adopted: MaybeProtocol,
) {
    protocol.map(|protocol| {
        Registry::lock().unfinished_protocol(protocol).map(|it| it.adopted.extend(adopted))
    });
}

/// Declares a property in a protocol that is not yet registered.
///
/// # Safety
/// `protocol` is nil or a protocol; `name` is null or a C string. `attributes` is null, or has
/// `count` entries.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn protocol_addProperty(
    protocol: MaybeProtocol,
    name: CString,
    attributes: *const Attribute,
    count: c_uint,
    required: Flag,
    instance: Flag,
) {
    // SAFETY: there are that many attributes.
    let attributes = unsafe { join(attributes, count) };
    if let Some((protocol, name)) = protocol.zip(name)
        && let Some(contents) = Registry::lock().unfinished_protocol(protocol)
    {
        contents.add_property(kind(required, instance), name, Str::new(&attributes));
    }
}
