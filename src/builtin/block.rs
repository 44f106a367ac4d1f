//! The methods of blocks.

use super::root;
use crate::abi::native::Blueprint;
use crate::memory::{block, reference};
use crate::model::built_in::BuiltIn;
use crate::model::{Class, Id, Object, World};

/// A program that was linked against libobjc2 has copies of the block classes at this size.
pub const PEER_CLASS_SIZE: usize = 136;

/// These shadow the methods of a Foundation's root class, which could not count a block.
pub static BASE: [Blueprint; 2] = root::blueprints(
    8,
    &[],
    &[methods! {
        c"copy" c"@16@0:8" copy;
        c"copyWithZone:" c"@24@0:8^{_NSZone=}16" copy;
        c"retain" c"@16@0:8" retain;
        c"release" c"Vv16@0:8" root::release;
        c"autorelease" c"@16@0:8" root::autorelease;
        c"retainCount" c"Q16@0:8" root::retain_count;
    }],
    &[],
);

extern "C-unwind" fn copy(this: Object) -> Object {
    block::copy(this)
}

extern "C-unwind" fn retain(this: Id) -> Id {
    reference::retain(this)
}

/// Puts the block classes under a Foundation's root class. Only the first call does so.
pub fn adopt(superclass: Class) -> bool {
    let (base, mut world) = (BuiltIn::Block.class(), World::lock());
    let is_free = base.superclass() == Some(BuiltIn::Object.class()) && !superclass.is_meta();
    is_free.then(|| world.set_superclass(base, superclass)).is_some()
}
