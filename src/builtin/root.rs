//! The methods that NSObject and NSProxy share, and the NSObject protocol.
//!
//! As on a Mac, a class has its own copy of each method that it would inherit from the root's
//! instances. Swizzling `-hash` therefore leaves `+hash` alone.

use super::blueprint::{Group, ISA, blueprints};
use super::{exception, string};
use crate::abi::native::{Blueprint, NativeProtocol};
use crate::abi::{PropertySpec, ProtocolWords};
use crate::dispatch::send::{self, Truth};
use crate::dispatch::{forward, lookup};
use crate::memory::{allocate, pool, reference};
use crate::model::built_in::BuiltIn;
use crate::model::{Class, Id, Known, Name, Object, Protocol, Registry, Sel, address_of};
use crate::sys::text::Text;
use crate::sys::word;
use std::ffi::CStr;
use std::sync::atomic::AtomicUsize;

/// Describes a root class that adopts the NSObject protocol.
pub const fn root_blueprints(
    instance_methods: &'static [Group],
    class_methods: &'static [Group],
) -> [Blueprint; 2] {
    let mut pair = blueprints(word::BYTES, &ISA, instance_methods, class_methods);
    pair[0].protocol = Some(&PROTOCOL);
    pair
}

pub static PROTOCOL: NativeProtocol = NativeProtocol {
    words: ProtocolWords { isa: AtomicUsize::new(0), name: Text::new(c"NSObject") },
    methods: &[BASICS, IDENTITY, QUESTIONS],
    optional_methods: DEBUGGING,
    properties: &[
        property(c"hash", if word::BYTES == 8 { c"TQ,R" } else { c"TI,R" }),
        property(c"superclass", c"T#,R"),
        property(c"description", c"T@\"NSString\",R,C"),
        property(c"debugDescription", c"T@\"NSString\",R,C"),
    ],
};

const fn property(name: &'static CStr, attributes: &'static CStr) -> PropertySpec {
    PropertySpec { name: Text::new(name), attributes: Text::new(attributes) }
}

/// For instances and classes alike, as are the next three groups.
pub const BASICS: Group = methods! {
    c"self" c"@16@0:8" itself;
    c"isEqual:" c"c24@0:8@16" is_equal;
    c"hash" c"Q16@0:8" itself;
    c"isProxy" c"c16@0:8" is_proxy;
    c"performSelector:" c"@24@0:8:16" perform;
    c"performSelector:withObject:" c"@32@0:8:16@24" perform_with_one;
    c"performSelector:withObject:withObject:" c"@40@0:8:16@24@32" perform_with_two;
    c"retain" c"@16@0:8" retain;
    c"release" c"Vv16@0:8" release;
    c"autorelease" c"@16@0:8" autorelease;
    c"retainCount" c"Q16@0:8" retain_count;
    c"zone" c"^{_NSZone=}16@0:8" nothing;
};

pub const DEBUGGING: Group = methods! {
    c"debugDescription" c"@16@0:8" debug_description;
};

/// What the runtime itself sends, beyond the protocol.
pub const RUNTIME_SUPPORT: Group = methods! {
    c"allowsWeakReference" c"c16@0:8" allows_weak_reference;
    c"retainWeakReference" c"c16@0:8" retain_weak_reference;
    c"_isDeallocating" c"c16@0:8" is_deallocating;
    c"_tryRetain" c"c16@0:8" try_retain;
    c"doesNotRecognizeSelector:" c"v24@0:8:16" does_not_recognize;
};

/// The part of the protocol that a proxy's instances pass on to their target.
pub const QUESTIONS: Group = methods! {
    c"isKindOfClass:" c"c24@0:8#16" is_kind_of_class;
    c"isMemberOfClass:" c"c24@0:8#16" is_member_of_class;
    c"conformsToProtocol:" c"c24@0:8@16" conforms;
    c"respondsToSelector:" c"c24@0:8:16" responds;
};

/// For instances only.
pub const IDENTITY: Group = methods! {
    c"class" c"#16@0:8" class;
    c"superclass" c"#16@0:8" superclass;
    c"description" c"@16@0:8" description;
};

pub const END_OF_LIFE: Group = methods! {
    c"dealloc" c"v16@0:8" dealloc;
    c"finalize" c"v16@0:8" nothing;
};

pub const CLASS_METHODS: Group = methods! {
    c"load" c"v16@0:8" nothing;
    c"initialize" c"v16@0:8" nothing;
    c"alloc" c"@16@0:8" alloc;
    c"allocWithZone:" c"@24@0:8^{_NSZone=}16" alloc_with_zone;
    c"class" c"#16@0:8" itself;
    c"superclass" c"#16@0:8" class_superclass;
    c"description" c"@16@0:8" class_description;
    c"dealloc" c"v16@0:8" nothing;
};

pub extern "C-unwind" fn itself(this: Object) -> Object {
    this
}

/// Serves for any result that is nil or NO, and for none.
pub extern "C-unwind" fn nothing() -> usize {
    0
}

/// Sends a message that has no arguments and is too rare to be `Known`.
fn send_named(receiver: Object, name: &'static CStr) -> Id {
    send::perform(receiver, Name::new(Text::new(name)).selector(), None, None)
}

/// Like `send_named`, for a method that returns a `BOOL` in the low byte of the result's register.
fn ask_named(receiver: Object, name: &'static CStr) -> bool {
    Truth(address_of(send_named(receiver, name)) as u8).holds()
}

/// Sends `-doesNotRecognizeSelector:` if the selector is null. An override may return from that.
pub fn checked_selector(receiver: Object, selector: Option<Sel>) -> Option<Sel> {
    if selector.is_none() {
        send::perform(receiver, Known::DoesNotRecognizeSelector.selector(), None, None);
    }
    selector
}

pub extern "C-unwind" fn class(this: Object) -> Option<Class> {
    this.visible_class()
}

extern "C-unwind" fn superclass(this: Object) -> Option<Class> {
    send::class(this)?.superclass()
}

extern "C-unwind" fn class_superclass(this: Class) -> Option<Class> {
    this.superclass()
}

extern "C-unwind" fn description(this: Object) -> Id {
    let class = send::class(this).unwrap_or_else(|| this.class());
    string::new(format!("<{class}: {:#x}>", this.address())).autorelease()
}

extern "C-unwind" fn class_description(this: Class) -> Id {
    string::new(this.name().bytes()).autorelease()
}

extern "C-unwind" fn debug_description(this: Object) -> Id {
    send_named(this, c"description")
}

pub extern "C-unwind" fn is_equal(this: Id, _: Sel, other: Id) -> bool {
    this == other
}

extern "C-unwind" fn is_proxy(this: Object) -> bool {
    !this.class().is_meta() && this.class().root() == BuiltIn::Proxy.class()
}

/// The class that questions are about: an instance's answer to `-class`, or a class's metaclass.
fn claimed_class(this: Object) -> Option<Class> {
    if this.class().is_meta() { Some(this.class()) } else { send::class(this) }
}

extern "C-unwind" fn is_kind_of_class(this: Object, _: Sel, ancestor: Option<Class>) -> bool {
    claimed_class(this).zip(ancestor).is_some_and(|(class, ancestor)| class.descends_from(ancestor))
}

extern "C-unwind" fn is_member_of_class(this: Object, _: Sel, class: Option<Class>) -> bool {
    claimed_class(this) == class
}

extern "C-unwind" fn conforms(this: Object, _: Sel, protocol: Option<Protocol>) -> bool {
    send::class(this)
        .zip(protocol)
        .is_some_and(|(class, protocol)| Registry::lock().conforms(class, protocol, true))
}

extern "C-unwind" fn responds(this: Object, _: Sel, selector: Option<Sel>) -> bool {
    let Some((claimed, selector)) = claimed_class(this).zip(selector) else { return false };
    // `-class` never shows the hidden class that holds one object's own methods.
    let class = if Some(claimed) == this.visible_class() { this.class() } else { claimed };
    lookup::responds(class, selector)
}

extern "C-unwind" fn perform(this: Object, command: Sel, selector: Option<Sel>) -> Id {
    perform_with_two(this, command, selector, None, None)
}

extern "C-unwind" fn perform_with_one(
    this: Object,
    command: Sel,
    selector: Option<Sel>,
    first: Id,
) -> Id {
    perform_with_two(this, command, selector, first, None)
}

extern "C-unwind" fn perform_with_two(
    this: Object,
    _: Sel,
    selector: Option<Sel>,
    first: Id,
    second: Id,
) -> Id {
    send::perform(this, checked_selector(this, selector)?, first, second)
}

extern "C-unwind" fn retain(this: Object) -> Object {
    reference::root_retain(this, false);
    this
}

pub extern "C-unwind" fn release(this: Object) {
    reference::root_release(this);
}

pub extern "C-unwind" fn autorelease(this: Object) -> Object {
    pool::root_autorelease(this);
    this
}

pub extern "C-unwind" fn retain_count(this: Object) -> usize {
    reference::root_count(this)
}

extern "C-unwind" fn dealloc(this: Object) {
    // SAFETY: `-dealloc` is an object's last message, and `+alloc` made this one.
    unsafe { allocate::dispose(this) };
}

extern "C-unwind" fn allows_weak_reference(this: Object) -> bool {
    !ask_named(this, c"_isDeallocating")
}

extern "C-unwind" fn retain_weak_reference(this: Object) -> bool {
    ask_named(this, c"_tryRetain")
}

extern "C-unwind" fn is_deallocating(this: Object) -> bool {
    reference::is_dying(this)
}

extern "C-unwind" fn try_retain(this: Object) -> bool {
    reference::root_retain(this, true)
}

extern "C-unwind" fn does_not_recognize(this: Object, _: Sel, selector: Option<Sel>) {
    exception::raise(match selector {
        Some(selector) => forward::unrecognized(this, selector),
        None => format!("{this} was given a null selector"),
    });
}

extern "C-unwind" fn alloc(this: Class) -> Id {
    allocate::alloc(this, true)
}

extern "C-unwind" fn alloc_with_zone(this: Class) -> Id {
    allocate::create(this, 0)
}
