//! The classes of GCC's runtime: Object, NXConstantString and Protocol, which Apple's has too.

use super::root;
use super::string::PlainLiteral;
use crate::abi::ProtocolWords;
use crate::abi::native::{Blueprint, NativeIvar};
use crate::model::{Id, Protocol, Sel};
use crate::sys::map::HASHER;
use std::hash::BuildHasher;
use std::mem::offset_of;
use std::sync::atomic::AtomicI32;

pub static OBJECT: [Blueprint; 2] = root::blueprints(
    8,
    &root::ISA,
    &[methods! {
        c"class" c"#16@0:8" root::class;
        c"isEqual:" c"C24@0:8@16" root::is_equal;
    }],
    &[],
);

static STRING_IVARS: [NativeIvar; 2] = [
    NativeIvar(c"c_string", c"*", AtomicI32::new(offset_of!(PlainLiteral, data) as i32)),
    NativeIvar(c"len", c"I", AtomicI32::new(offset_of!(PlainLiteral, length) as i32)),
];

pub static STRING: [Blueprint; 2] = root::blueprints(
    size_of::<PlainLiteral>(),
    &STRING_IVARS,
    &[methods! {
        c"cString" c"r*16@0:8" c_string;
        c"length" c"I16@0:8" length;
    }],
    &[],
);

pub static PROTOCOL: [Blueprint; 2] = root::blueprints(
    size_of::<ProtocolWords>(),
    &[],
    &[methods! {
        c"isEqual:" c"C24@0:8@16" is_same_protocol;
        c"hash" c"Q16@0:8" protocol_hash;
    }],
    &[],
);

extern "C-unwind" fn c_string(this: &PlainLiteral) -> *const u8 {
    this.data
}

extern "C-unwind" fn length(this: &PlainLiteral) -> u32 {
    this.length
}

extern "C-unwind" fn is_same_protocol(this: Protocol, _: Sel, other: Id) -> bool {
    other.and_then(Protocol::of).is_some_and(|other| other.name() == this.name())
}

extern "C-unwind" fn protocol_hash(this: Protocol) -> u64 {
    HASHER.hash_one(this.name())
}
