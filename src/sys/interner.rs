//! Small descriptions that C code may keep for ever. Equal ones share their storage, so making
//! and disposing of like classes leaves memory flat.

use super::lock::{Locked, Rank};
use super::map::{HASHER, Set};
use std::hash::Hash;

pub struct Interner<T: 'static>(Locked<Set<&'static T>>);

impl<T: Hash + Eq + Sync> Interner<T> {
    pub const fn new() -> Self {
        Self(Locked::new(Rank::Interned, Set::with_hasher(HASHER)))
    }

    pub fn keep(&'static self, value: T) -> &'static T {
        let mut values = self.0.lock();
        values.get(&value).copied().unwrap_or_else(|| {
            let value = Box::leak(Box::new(value));
            values.insert(value);
            value
        })
    }
}
