//! A cache from one address to another, which is read with no lock and never shrinks.

use super::cache::{self, Cache};
use super::class::EMPTY_CACHE;
use crate::sys::lock::{Locked, Rank};
use crate::sys::map::scatter;
use crate::sys::pages;
use std::sync::atomic::AtomicPtr;

pub struct AddressCache {
    table: AtomicPtr<()>,
    writer: Locked<Cache>,
}

/// Different addresses have different keys. Aligned ones still reach every bucket.
#[inline]
fn key(address: usize) -> usize {
    scatter(address).rotate_left(usize::BITS / 2)
}

impl AddressCache {
    pub const fn new() -> Self {
        let table = AtomicPtr::new((&raw const EMPTY_CACHE).cast_mut().cast());
        Self { table, writer: Locked::new(Rank::ClassNames, Cache::lasting(pages::allocate)) }
    }

    #[inline]
    pub fn get(&self, address: usize) -> Option<usize> {
        // SAFETY: the word holds the empty table or the writer's.
        Some(unsafe { cache::probe_plain(&self.table, key(address)) }).filter(|&value| value != 0)
    }

    /// Neither address is zero.
    pub fn insert(&'static self, address: usize, value: usize) {
        self.writer.lock().store(&self.table, key(address), value);
    }

    pub fn clear(&'static self) {
        self.writer.lock().invalidate_all();
    }
}
