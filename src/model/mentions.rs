//! The classes that compiled code names, by the address of the name. Code for GCC's ABI looks a
//! class up at every mention, and this spares it hashing and comparing the string.

use super::Class;
use super::cache::{self, Cache, Cached};
use super::class::EMPTY_CACHE;
use crate::sys::lock::{Locked, Rank};
use crate::sys::map::scatter;
use crate::sys::text::Str;
use std::sync::atomic::AtomicPtr;

static TABLE: AtomicPtr<()> = AtomicPtr::new((&raw const EMPTY_CACHE).cast_mut().cast());
static WRITER: Locked<Cache> = Locked::new(Rank::ClassNames, Cache::new());

/// One to one, and never zero.
#[inline]
fn key(name: Str) -> usize {
    scatter(name.as_ptr().addr()).rotate_left(usize::BITS / 2)
}

#[inline]
pub fn find(name: Str) -> Option<Class> {
    // SAFETY: the word holds the empty table or `WRITER`'s, whose values are classes.
    unsafe {
        let Cached::Found(class) = cache::probe(&TABLE, key(name)) else { return None };
        Class::from_word(class)
    }
}

/// The string is constant and stays mapped, and the class is one that keeps its name for good.
pub fn remember(name: Str, class: Class) {
    WRITER.lock().fill(&TABLE, key(name), Some(class.address()));
}
