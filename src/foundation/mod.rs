//! All that the runtime knows of a particular Foundation, which today is gnustep-base.
//!
//! The loader reports each image and class here. When they turn out to be a Foundation's, this
//! folder fills in `memory::foreign`, through which the folders below reach its counts and pools.
//! A program with no ARC code and no weak reference leaves its Foundation exactly as it is.

mod bindings;
mod blocks;
mod counting;
mod death;
mod gnustep_base;
mod pool_reports;
mod pools;

pub use blocks::adopt as adopt_blocks;
pub use death::{set_class, start};
pub use gnustep_base::STRING_CLASS;

use crate::abi::Rules;
use crate::model::{Class, dialect};
use crate::sys::image::Image;
use gnustep_base::Role;

/// Called for each image that brings Objective-C, before any of its code has run.
pub fn note_image(image: Image, rules: &Rules) {
    if let Some(base) = gnustep_base::recognise(image) {
        bindings::keep_own_weak_functions(base);
        death::note_base(base);
    }
    if dialect::has_arc_code() {
        bindings::bind_to_runtime(image, rules);
        counting::take_over();
    }
}

/// Called for each class once it is linked, before its `+load`.
#[inline]
pub fn note_class(class: Class) {
    #[inline(never)]
    fn note(class: Class, role: Role) {
        match role {
            Role::Root(index) => counting::note_root(class, index),
            Role::Pool => pools::note_class(class),
            Role::Zombie => death::note_zombie_class(class),
        }
    }
    if let Some(role) = gnustep_base::role_of(class) {
        note(class, role);
    }
}
