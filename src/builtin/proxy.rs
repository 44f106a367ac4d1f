//! NSProxy, a root class that forwards nearly everything.

use super::blueprint::Group;
use super::root::{self, BASICS, DEBUGGING, END_OF_LIFE, IDENTITY, QUESTIONS, RUNTIME_SUPPORT};
use super::{exception, invocation, object};
use crate::abi::native::Blueprint;
use crate::dispatch::{lookup, send};
use crate::model::{Known, Object, Sel};

pub static CLASS: [Blueprint; 2] = root::root_blueprints(
    &[BASICS, DEBUGGING, RUNTIME_SUPPORT, IDENTITY, END_OF_LIFE, INSTANCE],
    &[BASICS, DEBUGGING, RUNTIME_SUPPORT, QUESTIONS, root::CLASS_METHODS, CLASS_SIDE],
);

const INSTANCE: Group = methods! {
    c"isKindOfClass:" c"c24@0:8#16" ask_target;
    c"isMemberOfClass:" c"c24@0:8#16" ask_target;
    c"conformsToProtocol:" c"c24@0:8@16" ask_target;
    c"respondsToSelector:" c"c24@0:8:16" ask_target;
    c"methodSignatureForSelector:" c"@24@0:8:16" left_to_subclass;
    c"forwardInvocation:" c"v24@0:8@16" left_to_subclass;
};

const CLASS_SIDE: Group = methods! {
    c"methodSignatureForSelector:" c"@24@0:8:16" object::method_signature;
};

/// Passes a question to the forwarding target if there is one, and else to `-forwardInvocation:`.
extern "C-unwind" fn ask_target(this: Object, question: Sel, argument: usize) -> bool {
    let can_redirect = lookup::implements(this.class(), Known::ForwardingTarget);
    let target = can_redirect.then(|| send::forwarding_target(this, question)).flatten();
    match target.filter(|&target| target != this) {
        Some(target) => invocation::ask(target, question, argument, |it| invocation::invoke(it)),
        None => invocation::ask(this, question, argument, |it| send::forward_invocation(this, it)),
    }
}

extern "C-unwind" fn left_to_subclass(this: Object, command: Sel) {
    exception::raise(format!(
        "-[NSProxy {}] was called for {this}: a subclass must override it",
        command.name()
    ));
}
