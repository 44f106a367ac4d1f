//! Object and NXConstantString, the classes of GCC's runtime.

use super::blueprint::{ISA, blueprints};
use super::root;
use super::string::PlainLiteral;
use crate::abi::native::{Blueprint, NativeIvar};
use crate::sys::word;
use std::mem::offset_of;
use std::sync::atomic::AtomicI32;

pub static OBJECT: [Blueprint; 2] = blueprints(
    word::BYTES,
    &ISA,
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

pub static STRING: [Blueprint; 2] = blueprints(
    size_of::<PlainLiteral>(),
    &STRING_IVARS,
    &[methods! {
        c"cString" c"r*16@0:8" c_string;
        c"length" c"I16@0:8" length;
    }],
    &[],
);

extern "C-unwind" fn c_string(this: &PlainLiteral) -> *const u8 {
    this.data
}

extern "C-unwind" fn length(this: &PlainLiteral) -> u32 {
    this.length
}
