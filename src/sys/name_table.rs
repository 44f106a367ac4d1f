//! A table of names that is read with no lock.
//!
//! Entries are immortal and never removed. One writer at a time, which holds the `Writer`,
//! fills an empty slot or publishes a larger copy; outgrown copies are kept for late readers,
//! and total less than the live one.

use super::map::HASHER;
use super::text::{Str, Text};
use std::hash::BuildHasher;
use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering::*};

pub trait Named: Sync + 'static {
    fn name(&self) -> Text;
}

/// A slot's top bits repeat part of the hash, which spares most string comparisons.
const CHECK_BITS: usize = super::word::SPARE_BITS;

struct Slots<T>(Box<[AtomicPtr<T>]>);

pub struct NameTable<T> {
    live: AtomicPtr<Slots<T>>,
}

/// The right to insert into one table; keep it under a lock.
pub struct Writer<T: 'static> {
    table: &'static NameTable<T>,
    count: usize,
    copies: Vec<&'static Slots<T>>,
}

/// A name with its hash, so that a failed search and the insertion that follows hash once.
#[derive(Clone, Copy)]
pub struct Hashed<'a>(Str<'a>, usize);

impl<'a> Hashed<'a> {
    #[inline]
    pub fn new(name: Str<'a>) -> Self {
        Self(name, HASHER.hash_one(name) as usize)
    }
}

impl<T: Named> Slots<T> {
    fn entry(slot: *mut T) -> Option<&'static T> {
        // SAFETY: under its check bits a slot is null or a `&'static T`.
        unsafe { slot.map_addr(|address| address & !CHECK_BITS).as_ref() }
    }

    /// The slots in which a name with this hash may lie, without end.
    fn probe(&self, hash: usize) -> impl Iterator<Item = &AtomicPtr<T>> {
        let mask = self.0.len() - 1;
        (0..).map(move |step: usize| &self.0[hash.wrapping_add(step) & mask])
    }

    fn place(&self, hash: usize, entry: &'static T) {
        let slot = self.probe(hash).find(|slot| slot.load(Relaxed).is_null());
        let checked = ptr::from_ref(entry).map_addr(|address| address | hash & CHECK_BITS);
        slot.expect("a table is never full").store(checked.cast_mut(), Release);
    }
}

impl<T: Named> NameTable<T> {
    pub const fn new() -> Self {
        Self { live: AtomicPtr::new(ptr::null_mut()) }
    }

    fn slots(&self) -> Option<&Slots<T>> {
        // SAFETY: published copies are leaked.
        unsafe { self.live.load(Acquire).as_ref() }
    }

    #[inline(always)]
    pub fn get(&self, Hashed(name, hash): Hashed) -> Option<&'static T> {
        for slot in self.slots()?.probe(hash) {
            let slot = slot.load(Acquire);
            let entry = Slots::entry(slot)?;
            if (slot.addr() ^ hash) & CHECK_BITS == 0 && entry.name() == name {
                return Some(entry);
            }
        }
        None
    }

    pub fn iter(&self) -> impl Iterator<Item = &'static T> {
        let slots = self.slots().into_iter().flat_map(|slots| &slots.0);
        slots.filter_map(|slot| Slots::entry(slot.load(Acquire)))
    }
}

impl<T: Named> Writer<T> {
    pub const fn new(table: &'static NameTable<T>) -> Self {
        Self { table, count: 0, copies: Vec::new() }
    }

    /// Adds an entry whose name, hashed as `name`, the table lacks.
    pub fn insert(&mut self, name: Hashed, entry: &'static T) {
        self.count += 1;
        let slots = match self.copies.last() {
            Some(slots) if self.count * 5 <= slots.0.len() * 4 => slots,
            _ => self.grow(),
        };
        slots.place(name.1, entry);
    }

    fn grow(&mut self) -> &'static Slots<T> {
        let size = self.copies.last().map_or(1024, |slots| slots.0.len() * 2);
        let slots = Slots((0..size).map(|_| AtomicPtr::default()).collect());
        for entry in self.table.iter() {
            slots.place(Hashed::new(entry.name()).1, entry);
        }
        let slots: &'static Slots<T> = Box::leak(Box::new(slots));
        self.table.live.store(ptr::from_ref(slots).cast_mut(), Release);
        self.copies.push(slots);
        slots
    }
}
