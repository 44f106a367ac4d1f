//! A cache from one address to another, which is read with no lock and never shrinks.

use super::cache::{self, Cache};
use super::class::EMPTY_CACHE;
use crate::sys::lock::{Locked, Rank};
use std::sync::atomic::AtomicPtr;

pub struct AddressCache {
    table: AtomicPtr<()>,
    writer: Locked<Cache>,
}

/// Moves an address's low bits, which vary most, to those that choose a bucket.
#[inline]
fn key(address: usize) -> usize {
    address.rotate_left(cache::STRIDE.ilog2())
}

impl AddressCache {
    pub const fn new() -> Self {
        let table = AtomicPtr::new((&raw const EMPTY_CACHE).cast_mut().cast());
        Self { table, writer: Locked::new(Rank::ClassNames, Cache::new()) }
    }

    #[inline]
    pub fn get(&self, address: usize) -> Option<usize> {
        // SAFETY: the word holds the empty table or the writer's.
        unsafe { cache::probe_any_key(&self.table, key(address)) }.found()
    }

    /// `address` is not zero.
    pub fn insert(&'static self, address: usize, value: usize) {
        self.writer.lock().fill(&self.table, key(address), Some(value));
    }

    pub fn clear(&'static self) {
        self.writer.lock().invalidate_all();
    }
}
