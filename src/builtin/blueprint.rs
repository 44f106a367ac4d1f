//! What the other files of this folder describe their classes with.

use crate::abi::native::{Blueprint, NativeIvar, NativeMethod};
use crate::sys::word;
use std::sync::atomic::AtomicI32;

/// A `Group`, from each method's name, types and function. The types are those of a 64-bit CPU.
macro_rules! methods {
    ($($name:literal $types:literal $function:expr;)*) => {
        &[$($crate::abi::native::NativeMethod {
            name: $name,
            types: $crate::word_sized!($types),
            imp: $crate::abi::Imp::of($function as *const ()),
        }),*]
    };
}

/// Some methods, which several classes may share.
pub type Group = &'static [NativeMethod];

pub static ISA: [NativeIvar; 1] = [NativeIvar(c"isa", c"#", AtomicI32::new(0))];
/// A class that adds nothing to its superclass.
pub static EMPTY: [Blueprint; 2] = blueprints(word::BYTES, &[], &[], &[]);

/// Describes a class and its metaclass. `size` is that of an instance.
pub const fn blueprints(
    size: usize,
    ivars: &'static [NativeIvar],
    instance_methods: &'static [Group],
    class_methods: &'static [Group],
) -> [Blueprint; 2] {
    [
        Blueprint { size, ivars, methods: instance_methods, protocol: None },
        Blueprint { size: 0, ivars: &[], methods: class_methods, protocol: None },
    ]
}
