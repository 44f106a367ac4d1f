//! The methods that NSObject and NSProxy share.

use super::exception;
use crate::abi::ProtocolWords;
use crate::abi::native::{Blueprint, NativeIvar, NativeMethod, NativeProtocol};
use crate::dispatch::{forward, send};
use crate::memory::{allocate, pool, reference};
use crate::model::{Class, Id, Object, Sel};
use crate::sys::text::Text;
use std::sync::atomic::{AtomicI32, AtomicUsize};

pub type Group = &'static [NativeMethod];

pub const fn blueprints(
    size: usize,
    ivars: &'static [NativeIvar],
    instance: &'static [Group],
    class: &'static [Group],
) -> [Blueprint; 2] {
    [
        Blueprint { size, ivars, methods: instance, protocol: None },
        Blueprint { size: 0, ivars: &[], methods: class, protocol: None },
    ]
}

/// For a root class of Apple's.
pub const fn root_blueprints(
    instance: &'static [Group],
    class: &'static [Group],
) -> [Blueprint; 2] {
    let mut pair = blueprints(8, &ISA, instance, class);
    pair[0].protocol = Some(&PROTOCOL);
    pair
}

pub static ISA: [NativeIvar; 1] = [NativeIvar(c"isa", c"#", AtomicI32::new(0))];
pub static EMPTY: [Blueprint; 2] = blueprints(8, &[], &[], &[]);

pub static PROTOCOL: NativeProtocol = NativeProtocol {
    words: ProtocolWords { isa: AtomicUsize::new(0), name: Text::new(c"NSObject") },
    methods: &[BASICS, super::object::QUESTIONS],
};

/// A class inherits these too, from its root.
pub const BASICS: Group = methods! {
    c"self" c"@16@0:8" itself;
    c"class" c"#16@0:8" class;
    c"superclass" c"#16@0:8" superclass;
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
};

pub const LIFE: Group = methods! {
    c"dealloc" c"v16@0:8" dealloc;
    c"allowsWeakReference" c"c16@0:8" allows_weak_reference;
    c"retainWeakReference" c"c16@0:8" retain_weak_reference;
    c"doesNotRecognizeSelector:" c"v24@0:8:16" does_not_recognize;
};

pub const CLASS_METHODS: Group = methods! {
    c"load" c"v16@0:8" nothing;
    c"initialize" c"v16@0:8" nothing;
    c"alloc" c"@16@0:8" alloc;
    c"allocWithZone:" c"@24@0:8^{_NSZone=}16" alloc_with_zone;
    c"class" c"#16@0:8" itself;
    c"superclass" c"#16@0:8" class_superclass;
    c"dealloc" c"v16@0:8" nothing;
};

pub extern "C-unwind" fn itself(this: Object) -> Object {
    this
}

/// Serves for any result that is nil or NO, and for none.
pub extern "C-unwind" fn nothing() -> usize {
    0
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

pub extern "C-unwind" fn is_equal(this: Id, _: Sel, other: Id) -> bool {
    this == other
}

extern "C-unwind" fn is_proxy(this: Object) -> bool {
    !this.class().is_meta() && this.class().root() == crate::model::built_in::BuiltIn::Proxy.class()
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
    let selector = selector
        .unwrap_or_else(|| exception::raise(format!("{this} cannot perform a null selector")));
    send::perform(this, selector, first, second)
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
    !reference::is_dying(this)
}

extern "C-unwind" fn retain_weak_reference(this: Object) -> bool {
    reference::root_retain(this, true)
}

pub extern "C-unwind" fn does_not_recognize(this: Object, command: Sel, selector: Option<Sel>) {
    exception::raise(forward::unrecognized(this, selector.unwrap_or(command)));
}

extern "C-unwind" fn alloc(this: Class) -> Id {
    allocate::alloc(this, true)
}

extern "C-unwind" fn alloc_with_zone(this: Class) -> Id {
    allocate::create(this, 0)
}
