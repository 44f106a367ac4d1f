//! NSObject.

use super::root::{self, Group};
use super::{invocation, signature};
use crate::abi::Imp;
use crate::abi::native::Blueprint;
use crate::dispatch::{lookup, send};
use crate::memory::allocate;
use crate::model::{Class, Id, Object, Protocol, Sel, World};

pub static CLASS: [Blueprint; 2] = root::root_blueprints(
    &[root::BASICS, root::LIFE, QUESTIONS, INSTANCE],
    &[root::CLASS_METHODS, CLASS_METHODS],
);

/// The part of the NSObject protocol that a proxy answers for its target.
pub const QUESTIONS: Group = methods! {
    c"isKindOfClass:" c"c24@0:8#16" is_kind_of_class;
    c"isMemberOfClass:" c"c24@0:8#16" is_member_of_class;
    c"conformsToProtocol:" c"c24@0:8@16" conforms;
    c"respondsToSelector:" c"c24@0:8:16" responds;
};

const INSTANCE: Group = methods! {
    c"init" c"@16@0:8" root::itself;
    c"copy" c"@16@0:8" copy;
    c"mutableCopy" c"@16@0:8" mutable_copy;
    c"methodForSelector:" c"^?24@0:8:16" method_for_selector;
    c"forwardingTargetForSelector:" c"@24@0:8:16" root::nothing;
    c"methodSignatureForSelector:" c"@24@0:8:16" method_signature;
    c"forwardInvocation:" c"v24@0:8@16" forward_invocation;
};

const CLASS_METHODS: Group = methods! {
    c"new" c"@16@0:8" new;
    c"copyWithZone:" c"@24@0:8^{_NSZone=}16" root::itself;
    c"isSubclassOfClass:" c"c24@0:8#16" is_subclass_of_class;
    c"instancesRespondToSelector:" c"c24@0:8:16" instances_respond;
    c"instanceMethodForSelector:" c"^?24@0:8:16" instance_method_for_selector;
    c"instanceMethodSignatureForSelector:" c"@24@0:8:16" instance_method_signature;
    c"resolveClassMethod:" c"c24@0:8:16" root::nothing;
    c"resolveInstanceMethod:" c"c24@0:8:16" root::nothing;
};

/// The class that questions are about: an instance's answer to `-class`, or a metaclass.
fn claimed_class(this: Object) -> Option<Class> {
    if this.class().is_meta() { Some(this.class()) } else { send::class(this) }
}

extern "C-unwind" fn is_kind_of_class(this: Object, command: Sel, ancestor: Option<Class>) -> bool {
    claimed_class(this).is_some_and(|class| is_subclass_of_class(class, command, ancestor))
}

extern "C-unwind" fn is_member_of_class(this: Object, _: Sel, class: Option<Class>) -> bool {
    claimed_class(this) == class
}

extern "C-unwind" fn is_subclass_of_class(this: Class, _: Sel, ancestor: Option<Class>) -> bool {
    ancestor.is_some_and(|ancestor| this.descends_from(ancestor))
}

extern "C-unwind" fn conforms(this: Object, _: Sel, protocol: Option<Protocol>) -> bool {
    send::class(this)
        .zip(protocol)
        .is_some_and(|(class, protocol)| World::lock().conforms(class, protocol, true))
}

pub extern "C-unwind" fn responds(this: Object, command: Sel, selector: Option<Sel>) -> bool {
    instances_respond(this.class(), command, selector)
}

extern "C-unwind" fn instances_respond(this: Class, _: Sel, selector: Option<Sel>) -> bool {
    selector.is_some_and(|selector| lookup::responds(this, selector))
}

extern "C-unwind" fn new(this: Class) -> Id {
    allocate::init(allocate::alloc(this, false)?)
}

extern "C-unwind" fn copy(this: Object) -> Id {
    send::copy_with_zone(this, 0)
}

extern "C-unwind" fn mutable_copy(this: Object) -> Id {
    send::mutable_copy_with_zone(this, 0)
}

extern "C-unwind" fn method_for_selector(
    this: Object,
    command: Sel,
    selector: Option<Sel>,
) -> Option<Imp> {
    instance_method_for_selector(this.class(), command, selector)
}

extern "C-unwind" fn instance_method_for_selector(
    this: Class,
    _: Sel,
    selector: Option<Sel>,
) -> Option<Imp> {
    Some(lookup::implementation(this, selector?, false))
}

pub extern "C-unwind" fn method_signature(this: Object, command: Sel, selector: Option<Sel>) -> Id {
    instance_method_signature(this.class(), command, selector)
}

/// Asks the resolver even if a send has just done so.
extern "C-unwind" fn instance_method_signature(this: Class, _: Sel, selector: Option<Sel>) -> Id {
    let selector = selector?;
    let find = || World::lock().method(this, selector.name());
    let (method, _) = find().or_else(|| {
        lookup::resolve(this, selector);
        find()
    })?;
    Some(signature::autoreleased(method.types()?))
}

extern "C-unwind" fn forward_invocation(this: Object, command: Sel, invocation: Id) {
    send::does_not_recognize_selector(
        this,
        invocation.and_then(invocation::selector).unwrap_or(command),
    );
}
