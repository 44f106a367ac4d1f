//! NSObject. root.rs has the methods that it shares with NSProxy.

use super::blueprint::Group;
use super::root::{self, BASICS, DEBUGGING, END_OF_LIFE, IDENTITY, QUESTIONS, RUNTIME_SUPPORT};
use super::{invocation, signature};
use crate::abi::Imp;
use crate::abi::native::Blueprint;
use crate::dispatch::{lookup, send};
use crate::memory::allocate;
use crate::model::{Class, Id, Object, Sel};

pub static CLASS: [Blueprint; 2] = root::root_blueprints(
    &[BASICS, DEBUGGING, RUNTIME_SUPPORT, QUESTIONS, FORWARDING, IDENTITY, END_OF_LIFE, INSTANCE],
    &[BASICS, DEBUGGING, RUNTIME_SUPPORT, QUESTIONS, FORWARDING, root::CLASS_METHODS, CLASS_SIDE],
);

const FORWARDING: Group = methods! {
    c"methodForSelector:" c"^?24@0:8:16" method_for_selector;
    c"forwardingTargetForSelector:" c"@24@0:8:16" root::nothing;
    c"methodSignatureForSelector:" c"@24@0:8:16" method_signature;
    c"forwardInvocation:" c"v24@0:8@16" forward_invocation;
};

const INSTANCE: Group = methods! {
    c"init" c"@16@0:8" root::itself;
    c"copy" c"@16@0:8" copy;
    c"mutableCopy" c"@16@0:8" mutable_copy;
};

const CLASS_SIDE: Group = methods! {
    c"new" c"@16@0:8" new;
    c"init" c"@16@0:8" root::itself;
    c"copy" c"@16@0:8" root::itself;
    c"mutableCopy" c"@16@0:8" root::itself;
    c"copyWithZone:" c"@24@0:8^{_NSZone=}16" root::itself;
    c"mutableCopyWithZone:" c"@24@0:8^{_NSZone=}16" root::itself;
    c"isSubclassOfClass:" c"c24@0:8#16" is_subclass_of_class;
    c"instancesRespondToSelector:" c"c24@0:8:16" instances_respond;
    c"instanceMethodForSelector:" c"^?24@0:8:16" instance_method_for_selector;
    c"instanceMethodSignatureForSelector:" c"@24@0:8:16" instance_method_signature;
    c"resolveClassMethod:" c"c24@0:8:16" root::nothing;
    c"resolveInstanceMethod:" c"c24@0:8:16" root::nothing;
};

extern "C-unwind" fn is_subclass_of_class(this: Class, _: Sel, ancestor: Option<Class>) -> bool {
    ancestor.is_some_and(|ancestor| this.descends_from(ancestor))
}

extern "C-unwind" fn instances_respond(this: Class, _: Sel, selector: Option<Sel>) -> bool {
    selector.is_some_and(|selector| lookup::responds(this, selector))
}

extern "C-unwind" fn new(this: Class) -> Id {
    allocate::new(this)
}

extern "C-unwind" fn copy(this: Object) -> Id {
    send::copy_with_zone(this, 0)
}

extern "C-unwind" fn mutable_copy(this: Object) -> Id {
    send::mutable_copy_with_zone(this, 0)
}

extern "C-unwind" fn method_for_selector(
    this: Object,
    _: Sel,
    selector: Option<Sel>,
) -> Option<Imp> {
    Some(lookup::implementation(this.class(), root::checked_selector(this, selector)?, false))
}

extern "C-unwind" fn instance_method_for_selector(
    this: Class,
    _: Sel,
    selector: Option<Sel>,
) -> Option<Imp> {
    Some(lookup::implementation(this, root::checked_selector(this.into(), selector)?, false))
}

pub extern "C-unwind" fn method_signature(this: Object, command: Sel, selector: Option<Sel>) -> Id {
    instance_method_signature(this.class(), command, selector)
}

/// Asks the resolver even if a send has just done so, as a Mac does.
extern "C-unwind" fn instance_method_signature(this: Class, _: Sel, selector: Option<Sel>) -> Id {
    let selector = selector?;
    let find = || lookup::existing_method(this, selector.name());
    let method = find().or_else(|| {
        lookup::resolve(this, selector);
        find()
    })?;
    let types = method.types().filter(|types| types.first().is_some())?;
    signature::new(types).autorelease()
}

extern "C-unwind" fn forward_invocation(this: Object, _: Sel, invocation: Id) {
    let selector = invocation.and_then(|invocation| invocation::selector(invocation));
    if let Some(selector) = root::checked_selector(this, selector) {
        send::does_not_recognize_selector(this, selector);
    }
}
