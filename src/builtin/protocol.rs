//! Protocol, the class of protocols. GCC's runtime and Apple's each have one, with these methods.

use super::blueprint::blueprints;
use crate::abi::native::Blueprint;
use crate::abi::{ProtocolWords, member_kind};
use crate::model::{Id, Protocol, Registry, Sel};
use crate::sys::interner::Interner;
use crate::sys::map::HASHER;
use crate::sys::text::Text;
use std::hash::BuildHasher;

pub static CLASS: [Blueprint; 2] = blueprints(
    size_of::<ProtocolWords>(),
    &[],
    &[methods! {
        c"isEqual:" c"C24@0:8@16" is_equal;
        c"hash" c"Q16@0:8" hash;
        c"name" c"r*16@0:8" name;
        c"conformsTo:" c"C24@0:8@16" conforms;
        c"descriptionForInstanceMethod:" c"^{objc_method_description=:*}24@0:8:16" describe::<true>;
        c"descriptionForClassMethod:" c"^{objc_method_description=:*}24@0:8:16" describe::<false>;
    }],
    &[],
);

/// C's `struct objc_method_description`.
#[derive(PartialEq, Eq, Hash)]
#[repr(C)]
struct Description(Sel, Option<Text>);

/// Each image may have its own copy of a protocol, so protocols are compared by name.
extern "C-unwind" fn is_equal(this: Protocol, _: Sel, other: Id) -> bool {
    other.and_then(Protocol::of).is_some_and(|other| other.name() == this.name())
}

extern "C-unwind" fn hash(this: Protocol) -> usize {
    HASHER.hash_one(this.name()) as usize
}

extern "C-unwind" fn name(this: Protocol) -> Text {
    this.name()
}

extern "C-unwind" fn conforms(this: Protocol, _: Sel, other: Option<Protocol>) -> bool {
    other.is_some_and(|other| Registry::lock().any_conforms(vec![this], other))
}

/// Finds a required method of the protocol, or of one that it adopts.
extern "C-unwind" fn describe<const IS_INSTANCE: bool>(
    this: Protocol,
    _: Sel,
    selector: Option<Sel>,
) -> Option<&'static Description> {
    static DESCRIPTIONS: Interner<Description> = Interner::new();
    let (name, mut registry) = (selector?.name(), Registry::lock());
    let method = registry.closure(vec![this]).into_iter().find_map(|protocol| {
        let methods = &registry.contents(protocol).methods[member_kind(true, IS_INSTANCE)];
        methods.iter().copied().find(|method| method.name == name)
    })?;
    drop(registry);
    Some(DESCRIPTIONS.keep(Description(name.selector(), method.types)))
}
