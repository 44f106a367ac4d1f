//! A table of names that is read with no lock.
//!
//! Entries are never freed or removed, and their addresses carry no tag. Whoever has the `Writer`
//! fills an empty slot, or publishes a larger copy of the slots. Outgrown copies are kept for
//! readers that still have them, and total less than the live one.

use super::map::HASHER;
use super::pages;
use super::text::{Str, Text};
use std::hash::{BuildHasher, Hasher};
use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering::*};

pub trait Named: Sync + 'static {
    fn name(&self) -> Text;
}

/// A slot's top bits repeat part of the hash, which spares most string comparisons.
const CHECK_BITS: usize = super::word::SPARE_BITS;

/// Growing hashes every name again, so the first slots are enough for a tool that uses Foundation.
const FIRST_SIZE: usize = 4096;

/// What a slot holds for an entry whose name has this hash.
fn checked<T>(entry: &T, hash: usize) -> *mut T {
    ptr::from_ref(entry).map_addr(|address| address | hash & CHECK_BITS).cast_mut()
}

/// There is a power of two of them.
struct Slots<T: 'static>(&'static [AtomicPtr<T>]);

pub struct NameTable<T: 'static> {
    live: AtomicPtr<Slots<T>>,
}

/// The right to insert into one table. Keep it under a lock.
pub struct Writer<T: 'static> {
    table: &'static NameTable<T>,
    count: usize,
    copies: Vec<&'static Slots<T>>,
}

/// A name with its hash, so that a failed search and the insertion that follows hash once.
#[derive(Clone, Copy)]
pub struct Hashed<'a> {
    name: Str<'a>,
    hash: usize,
}

impl<'a> Hashed<'a> {
    #[inline(always)]
    pub fn new(name: Str<'a>) -> Self {
        let mut hasher = HASHER.build_hasher();
        hasher.write(name.bytes());
        Self { name, hash: hasher.finish() as usize }
    }

    pub fn text(self) -> Str<'a> {
        self.name
    }

    pub fn hash(self) -> usize {
        self.hash
    }
}

impl<T: Named> Slots<T> {
    fn entry(slot: *mut T) -> Option<&'static T> {
        // SAFETY: under its check bits a slot is null or a `&'static T`.
        unsafe { slot.map_addr(|address| address & !CHECK_BITS).as_ref() }
    }

    /// The slots in which a name with this hash may lie, without end.
    #[inline(always)]
    fn probe(&self, hash: usize) -> impl Iterator<Item = &AtomicPtr<T>> {
        let mask = self.0.len() - 1;
        // SAFETY: there is at least one slot, so the mask keeps any index in range.
        (0..)
            .map(move |step: usize| unsafe { self.0.get_unchecked(hash.wrapping_add(step) & mask) })
    }

    fn capacity(&self) -> usize {
        self.0.len() / 4 * 3
    }

    #[inline(always)]
    fn place(&self, hash: usize, entry: &'static T) {
        let slot = self.probe(hash).find(|slot| slot.load(Relaxed).is_null());
        slot.expect("a table is never full").store(checked(entry, hash), Release);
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
    pub fn get(&self, Hashed { name, hash }: Hashed) -> Option<&'static T> {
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
        let slots = self.slots().into_iter().flat_map(|slots| slots.0);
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
            Some(slots) if self.count <= slots.capacity() => slots,
            _ => self.grow(),
        };
        slots.place(name.hash, entry);
    }

    /// Like `insert`, but the entry takes the place of any that has its name.
    #[cold]
    pub fn insert_or_replace(&mut self, name: Hashed, entry: &'static T) {
        let (Some(old), Some(slots)) = (self.table.get(name), self.table.slots()) else {
            return self.insert(name, entry);
        };
        let holds_old = |slot: &&AtomicPtr<T>| slot.load(Relaxed) == checked(old, name.hash);
        let slot = slots.probe(name.hash).find(holds_old).expect("it was just found");
        slot.store(checked(entry, name.hash), Release);
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self) -> &'static Slots<T> {
        let size = self.copies.last().map_or(FIRST_SIZE, |slots| slots.0.len() * 2);
        let memory = pages::allocate(size * size_of::<AtomicPtr<T>>());
        // SAFETY: the memory is never freed, and is that many null pointers.
        let slots = Slots(unsafe { std::slice::from_raw_parts(memory.cast().as_ptr(), size) });
        for entry in self.table.iter() {
            slots.place(Hashed::new(entry.name()).hash, entry);
        }
        let slots: &'static Slots<T> = Box::leak(Box::new(slots));
        self.table.live.store(ptr::from_ref(slots).cast_mut(), Release);
        self.copies.push(slots);
        slots
    }
}
