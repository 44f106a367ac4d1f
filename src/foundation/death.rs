//! How the runtime hears that a Foundation is freeing an object.
//!
//! gnustep-base makes one call into the runtime at each death: it gives the object another class.
//! That is a class of zombies if they are enabled, and otherwise a number that is no class at all.

use super::gnustep_base::{Base, DEAD_CLASS, ZOMBIES_VARIABLE};
use crate::memory::{allocate, dispose, foreign};
use crate::model::{Class, Object};
use crate::report::objects;
use crate::sys::options::Switch;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static ZOMBIE_CLASS: AtomicUsize = AtomicUsize::new(DEAD_CLASS);

/// Under `OBJC_ZOMBIES`, asks the Foundation to keep its dead objects, so that they can be ours.
pub fn start() {
    if Switch::Zombies.is_on() {
        // SAFETY: both are C strings, and the runtime starts before the program has threads.
        unsafe { libc::setenv(ZOMBIES_VARIABLE.as_ptr(), c"YES".as_ptr(), 1) };
    }
}

/// Lets `object_setClass` only store the isa. A Foundation that `dlopen` brings is left out, as its
/// host may already be using the built-in classes, which `object_setClass` must initialize.
pub(super) fn note_base(base: &Base) {
    if base.image.came_with_program() && !objects::are_watched() {
        foreign::allow_plain_class_changes();
    }
}

pub(super) fn note_zombie_class(class: Class) {
    ZOMBIE_CLASS.store(class.address(), Relaxed);
}

/// `object_setClass`. Returns the old class word.
///
/// # Safety
/// `word` is a class, null, or the Foundation's notice of death.
#[inline(always)]
pub unsafe fn set_class(object: Object, word: usize) -> usize {
    // SAFETY: the caller's promise.
    let class = || unsafe { Class::from_word(word) };
    if foreign::class_changes_are_plain()
        && (word == DEAD_CLASS || !class().is_some_and(Class::is_meta))
    {
        return object.replace_raw_isa(word);
    }
    if word == DEAD_CLASS || word == ZOMBIE_CLASS.load(Relaxed) {
        return note_death(object, word);
    }
    allocate::set_class(object, class())
}

#[inline(never)]
fn note_death(object: Object, word: usize) -> usize {
    #[cold]
    fn report(object: Object, word: usize) -> usize {
        let old = object.try_class().map_or(0, Class::address);
        let is_our_zombie = word != DEAD_CLASS && objects::note_death(object);
        objects::note_free(object);
        if is_our_zombie { old } else { object.replace_raw_isa(word) }
    }
    #[inline(never)]
    fn with_every_step(object: Object, word: usize) -> usize {
        dispose::forget_foreign(object);
        if objects::are_watched() { report(object, word) } else { object.replace_raw_isa(word) }
    }
    if objects::are_watched() || dispose::has_foreign_marks(object) {
        return with_every_step(object, word);
    }
    object.replace_raw_isa(word)
}
