//! A map from names to words that is read with no lock, and from which names can be removed.
//!
//! A reader may hold an entry while it is removed, so an entry's memory is never freed. It is
//! used again for a name of about the same length. Each removal moves a version number, and a
//! reader that sees it move discards what it read. Insertions do not disturb readers.

use crate::sys::heap;
use crate::sys::name_table::Hashed;
use crate::sys::word::BYTES;
use std::sync::atomic::{AtomicUsize, Ordering::*, fence};

const FIRST_SLOTS: usize = 16;

/// Words that are never freed. The word before them holds their number.
#[derive(Clone, Copy)]
struct Words(&'static [AtomicUsize]);

impl Words {
    fn try_new(count: usize) -> Option<Self> {
        let memory = heap::try_allocate((count + 1) * BYTES, BYTES)?.cast::<usize>();
        // SAFETY: the block has room for the count and the words.
        unsafe {
            memory.write(count);
            memory.add(1).write_bytes(0, count);
            Self::at(memory.as_ptr().expose_provenance())
        }
    }

    /// # Safety
    /// `address` is zero, or came from `address`.
    #[inline]
    unsafe fn at(address: usize) -> Option<Self> {
        let count = address as *const AtomicUsize;
        // SAFETY: the caller's promise.
        unsafe {
            let length = count.as_ref()?.load(Relaxed);
            Some(Self(std::slice::from_raw_parts(count.add(1), length)))
        }
    }

    fn address(self) -> usize {
        self.0.as_ptr().addr() - BYTES
    }
}

/// The words of an entry. The name fills the rest, but for the last, which is always zero.
const VALUE: usize = 0;
const HASH: usize = 1;
const NAME: usize = 2;
const OTHER_WORDS: usize = NAME + 1;

/// The entry that a slot leads to.
#[inline]
fn entry_in(slot: &AtomicUsize) -> Option<Words> {
    // SAFETY: a slot is zero, or holds an entry's address.
    unsafe { Words::at(slot.load(Acquire)) }
}

#[inline(always)]
fn has_name(Words(entry): Words, name: Hashed) -> bool {
    // SAFETY: the entry is never freed and ends in a zero. If it is being reused, `strcmp` may see
    // a mix of two names, but the version has then moved and the answer is discarded.
    let is_equal =
        || unsafe { libc::strcmp(entry[NAME].as_ptr().cast(), name.text().as_ptr()) } == 0;
    entry[HASH].load(Relaxed) == name.hash() && is_equal()
}

/// Stores an entry in the first free slot for its hash.
fn place(Words(slots): Words, entry: Words) {
    let mut index = entry.0[HASH].load(Relaxed) & (slots.len() - 1);
    while slots[index].load(Relaxed) != 0 {
        index = (index + 1) & (slots.len() - 1);
    }
    slots[index].store(entry.address(), Release);
}

pub struct NameMap {
    slots: AtomicUsize,
    /// Odd during a removal.
    version: AtomicUsize,
}

/// A removal overlapped the read. The writer's lock gives a sure answer.
pub struct Disturbed;

impl NameMap {
    pub const fn new() -> Self {
        Self { slots: AtomicUsize::new(0), version: AtomicUsize::new(0) }
    }

    /// Whether any name has ever been inserted.
    #[inline]
    pub fn has_been_used(&self) -> bool {
        self.slots.load(Relaxed) != 0
    }

    #[inline]
    fn slots(&self) -> &'static [AtomicUsize] {
        entry_in(&self.slots).map_or(&[], |slots| slots.0)
    }

    #[inline(always)]
    fn find(&self, name: Hashed) -> Option<(usize, Words)> {
        let slots = self.slots();
        for step in 0..slots.len() {
            let index = name.hash().wrapping_add(step) & (slots.len() - 1);
            let entry = entry_in(&slots[index])?;
            if has_name(entry, name) {
                return Some((index, entry));
            }
        }
        None
    }

    #[inline]
    pub fn get(&self, name: Hashed) -> Result<Option<usize>, Disturbed> {
        let version = self.version.load(Acquire);
        let value = self.find(name).map(|(_, entry)| entry.0[VALUE].load(Acquire));
        fence(Acquire);
        if self.version.load(Relaxed) == version & !1 { Ok(value) } else { Err(Disturbed) }
    }
}

/// The right to change one map. Keep it under a lock.
pub struct Writer {
    map: &'static NameMap,
    count: usize,
    /// Removed entries, by the logarithm of their room for a name. Each one's value is the next.
    unused: [usize; usize::BITS as usize],
    /// Outgrown slots, by the logarithm of their number, where a leak checker can see them.
    outgrown: [usize; usize::BITS as usize],
}

impl Writer {
    pub const fn new(map: &'static NameMap) -> Self {
        Self { map, count: 0, unused: [0; _], outgrown: [0; _] }
    }

    #[inline(never)]
    fn find(&self, name: Hashed) -> Option<(usize, Words)> {
        self.map.find(name)
    }

    /// The word in which the name's value lies. Storing to it changes what readers get.
    pub fn value(&self, name: Hashed) -> Option<&AtomicUsize> {
        self.find(name).map(|(_, entry)| &entry.0[VALUE])
    }

    pub fn values(&self) -> impl Iterator<Item = usize> {
        self.map.slots().iter().filter_map(entry_in).map(|entry| entry.0[VALUE].load(Relaxed))
    }

    /// Adds a name that the map lacks. Fails, and changes nothing, if memory runs out.
    #[must_use]
    pub fn insert(&mut self, name: Hashed, value: usize) -> Option<()> {
        let slots = self.slots_with_room()?;
        let bytes = name.text().as_c_str().to_bytes_with_nul();
        let entry = self.new_entry(bytes.len().div_ceil(BYTES).next_power_of_two())?;
        entry.0[VALUE].store(value, Relaxed);
        entry.0[HASH].store(name.hash(), Relaxed);
        for (word, chunk) in entry.0[NAME..].iter().zip(bytes.chunks(BYTES)) {
            let mut padded = [0; BYTES];
            padded[..chunk.len()].copy_from_slice(chunk);
            word.store(usize::from_ne_bytes(padded), Relaxed);
        }
        place(slots, entry);
        self.count += 1;
        Some(())
    }

    fn new_entry(&mut self, room: usize) -> Option<Words> {
        let unused = &mut self.unused[room.ilog2() as usize];
        // SAFETY: the list holds the addresses of entries.
        let Some(entry) = (unsafe { Words::at(*unused) }) else {
            return Words::try_new(OTHER_WORDS + room);
        };
        *unused = entry.0[VALUE].load(Relaxed);
        Some(entry)
    }

    fn slots_with_room(&mut self) -> Option<Words> {
        let old = self.map.slots();
        if self.count * 2 < old.len() {
            return Some(Words(old));
        }
        let new = Words::try_new(FIRST_SLOTS.max(old.len() * 2))?;
        old.iter().filter_map(entry_in).for_each(|entry| place(new, entry));
        self.outgrown[new.0.len().ilog2() as usize] = self.map.slots.swap(new.address(), Release);
        Some(new)
    }

    pub fn remove(&mut self, name: Hashed) {
        let Some((index, entry)) = self.find(name) else { return };
        let (slots, version) = (self.map.slots(), self.map.version.load(Relaxed));
        self.map.version.store(version.wrapping_add(1), Relaxed);
        fence(Release);

        // The entries that follow may have passed this slot by, so each is placed again.
        slots[index].store(0, Relaxed);
        for slot in slots[index + 1..].iter().chain(slots) {
            let Some(following) = entry_in(slot) else { break };
            slot.store(0, Relaxed);
            place(Words(slots), following);
        }
        let unused = &mut self.unused[(entry.0.len() - OTHER_WORDS).ilog2() as usize];
        entry.0[VALUE].store(std::mem::replace(unused, entry.address()), Relaxed);
        self.count -= 1;
        self.map.version.store(version.wrapping_add(2), Release);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sys::text::Str;
    use std::collections::HashMap;
    use std::ffi::CString;

    #[test]
    fn agrees_with_a_hash_map_through_insertions_and_removals() {
        static MAP: NameMap = NameMap::new();
        let (mut writer, mut expected) = (Writer::new(&MAP), HashMap::new());
        let name = |number: usize| CString::new(format!("{number:0>0$}", number % 41)).unwrap();
        let get = |name: &CString| MAP.get(Hashed::new(Str::new(name))).ok().unwrap();
        for step in 1..5000_usize {
            let name = name(step.wrapping_mul(step) % 331);
            if expected.remove(&name).is_some() {
                writer.remove(Hashed::new(Str::new(&name)));
                assert_eq!(get(&name), None);
            } else {
                writer.insert(Hashed::new(Str::new(&name)), step).unwrap();
                expected.insert(name, step);
            }
            assert!(expected.iter().all(|(name, &value)| get(name) == Some(value)));
        }
        assert_eq!(writer.values().count(), expected.len());
    }
}
