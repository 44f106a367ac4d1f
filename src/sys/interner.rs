//! Storage for small descriptions that C code may keep for ever. Equal ones are stored once, so a
//! program that keeps making and disposing of similar classes does not grow.

use super::lock::{Locked, Rank};
use super::map::{self, Set};
use std::hash::Hash;

pub struct Interner<T: 'static>(Locked<Set<&'static T>>);

impl<T: Hash + Eq + Sync> Interner<T> {
    pub const fn new() -> Self {
        Self(Locked::new(Rank::Interned, map::new_set()))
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
