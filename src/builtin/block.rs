//! The classes above every block: GNUstep's _NSBlock, and below that Apple's NSBlock.

use super::blueprint::blueprints;
use super::root;
use crate::abi::native::Blueprint;
use crate::memory::{block, foreign, reference};
use crate::model::{Id, Object};
use crate::sys::word;

/// These shadow the methods of a Foundation's root class, which could not count a block.
pub static BASE: [Blueprint; 2] = blueprints(
    word::BYTES,
    &[],
    &[methods! {
        c"copy" c"@16@0:8" copy;
        c"copyWithZone:" c"@24@0:8^{_NSZone=}16" copy;
        c"retain" c"@16@0:8" retain;
        c"release" c"Vv16@0:8" root::release;
        c"autorelease" c"@16@0:8" root::autorelease;
        c"dealloc" c"v16@0:8" dealloc;
        c"retainCount" c"Q16@0:8" root::retain_count;
    }],
    &[],
);

pub static APPLE_BASE: [Blueprint; 2] =
    blueprints(word::BYTES, &[], &[methods!(c"invoke" c"v16@0:8" invoke;)], &[]);

extern "C-unwind" fn invoke(this: Object) {
    // SAFETY: the program sends this only to a block that takes no arguments.
    unsafe { block::code(this).cast::<extern "C-unwind" fn(Object)>()(this) }
}

extern "C-unwind" fn copy(this: Object) -> Object {
    block::copy(this)
}

/// gnustep-base keeps a block by keeping what `-retain` returns, so there a stack block is copied.
extern "C-unwind" fn retain(this: Object) -> Id {
    if foreign::ROOTS.get().is_some() {
        Some(block::copy(this))
    } else {
        reference::retain(Some(this))
    }
}

extern "C-unwind" fn dealloc(this: Object) {
    if block::is_on_heap(this) {
        // SAFETY: only a heap block's last release sends this.
        unsafe { block::destroy(this) };
    }
}
