//! NSProxy, a root class that forwards nearly everything.

use super::root::{self, Group};
use super::{exception, invocation, object, signature};
use crate::abi::native::Blueprint;
use crate::dispatch::{lookup, send};
use crate::model::{Known, Object, Sel};
use crate::sys::text::Text;

pub static CLASS: [Blueprint; 2] = root::root_blueprints(
    &[root::BASICS, root::LIFE, INSTANCE],
    &[root::CLASS_METHODS, object::QUESTIONS, CLASS_METHODS],
);

const INSTANCE: Group = methods! {
    c"isKindOfClass:" c"c24@0:8#16" ask_target;
    c"isMemberOfClass:" c"c24@0:8#16" ask_target;
    c"conformsToProtocol:" c"c24@0:8@16" ask_target;
    c"respondsToSelector:" c"c24@0:8:16" ask_target;
    c"methodSignatureForSelector:" c"@24@0:8:16" left_to_subclass;
    c"forwardInvocation:" c"v24@0:8@16" left_to_subclass;
};

const CLASS_METHODS: Group = methods! {
    c"methodSignatureForSelector:" c"@24@0:8:16" object::method_signature;
};

extern "C-unwind" fn ask_target(this: Object, command: Sel, argument: usize) -> bool {
    let can_redirect = lookup::implements(this.class(), Known::ForwardingTarget);
    let target = can_redirect.then(|| send::forwarding_target(this, command)).flatten();
    let signature = signature::autoreleased(Text::new(c"c@:^v"));
    invocation::ask(target.filter(|&target| target != this), this, signature, command, argument)
}

extern "C-unwind" fn left_to_subclass(this: Object, command: Sel) {
    exception::raise(format!(
        "-[NSProxy {}] was called for {this}: a subclass must override it",
        command.name()
    ));
}
