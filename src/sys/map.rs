//! Hash tables with a fixed seed, so that they can be built in a `static`.

use super::word::GOLDEN_RATIO;
use allocator_api2::alloc::{AllocError, Allocator, Global};
use foldhash::fast::FixedState;
use std::alloc::Layout;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

pub type Map<K, V> = hashbrown::HashMap<K, V, FixedState, Anchor>;
pub type Set<K> = hashbrown::HashSet<K, FixedState, Anchor>;
/// A set whose user supplies each hash.
pub type Table<T> = hashbrown::HashTable<T, Anchor>;

pub const HASHER: FixedState = FixedState::with_seed(0);

pub const fn new<K, V>() -> Map<K, V> {
    Map::with_hasher_in(HASHER, Anchor(AtomicPtr::new(std::ptr::null_mut())))
}

pub const fn new_set<K>() -> Set<K> {
    Set::with_hasher_in(HASHER, Anchor(AtomicPtr::new(std::ptr::null_mut())))
}

/// A table's allocator, which remembers where the table's block starts. The table itself points
/// into the middle of that, which valgrind would report as a possible leak.
#[derive(Default)]
pub struct Anchor(AtomicPtr<u8>);

// SAFETY: every call goes to `Global` unchanged.
unsafe impl Allocator for Anchor {
    #[inline]
    fn allocate(&self, layout: Layout) -> Result<NonNull<[u8]>, AllocError> {
        Global.allocate(layout).inspect(|block| self.0.store(block.as_ptr().cast(), Relaxed))
    }

    #[inline]
    unsafe fn deallocate(&self, block: NonNull<u8>, layout: Layout) {
        // SAFETY: the caller's contract is `Global`'s.
        unsafe { Global.deallocate(block, layout) }
    }
}

/// Spreads an address into the high bits.
pub fn scatter(address: usize) -> usize {
    address.wrapping_mul(GOLDEN_RATIO)
}

/// Removes an entry, and gives memory back once the table is mostly empty.
#[inline]
pub fn remove<K: Eq + std::hash::Hash, V>(map: &mut Map<K, V>, key: &K) -> Option<V> {
    if map.is_empty() {
        return None;
    }
    let value = map.remove(key)?;
    if map.capacity() > 16 && map.len() < map.capacity() / 8 {
        // `shrink_to` would add a copy of the rehashing code for each type of table.
        std::mem::replace(map, new())
            .into_iter()
            .for_each(|(key, value)| _ = map.insert(key, value));
    }
    Some(value)
}

/// Keeps the hash table's code, and the registers that it saves, out of the inline entry's path.
#[cold]
#[inline(never)]
fn out_of_line<R>(action: impl FnOnce() -> R) -> R {
    action()
}

/// A table keyed by address. It keeps one entry inline, because most never have more at a time.
pub struct SmallMap<V> {
    inline: Option<(usize, V)>,
    rest: Option<Box<Map<usize, V>>>,
}

impl<V> Default for SmallMap<V> {
    fn default() -> Self {
        Self { inline: None, rest: None }
    }
}

impl<V> SmallMap<V> {
    pub fn is_empty(&self) -> bool {
        self.inline.is_none() && self.rest.is_none()
    }

    #[inline]
    pub fn get(&mut self, key: usize) -> Option<&mut V> {
        match &mut self.inline {
            Some((inline, value)) if *inline == key => Some(value),
            _ => {
                let rest = self.rest.as_mut()?;
                out_of_line(move || rest.get_mut(&key))
            }
        }
    }

    #[inline(always)]
    pub fn get_or_insert_with(&mut self, key: usize, make: impl FnOnce() -> V) -> &mut V {
        let is_inline = match (&self.inline, &self.rest) {
            (Some((inline, _)), _) => *inline == key,
            (None, None) => true,
            (None, Some(rest)) => out_of_line(move || !rest.contains_key(&key)),
        };
        if is_inline {
            return &mut self.inline.get_or_insert_with(|| (key, make())).1;
        }
        let rest = &mut self.rest;
        out_of_line(move || {
            rest.get_or_insert_with(|| Box::new(new())).entry(key).or_insert_with(make)
        })
    }

    #[inline(always)]
    pub fn remove(&mut self, key: usize) -> Option<V> {
        if let Some((_, value)) = self.inline.take_if(|(inline, _)| *inline == key) {
            return Some(value);
        }
        self.rest.as_ref()?;
        out_of_line(move || {
            let value = remove(self.rest.as_mut()?, &key);
            self.rest.take_if(|rest| rest.is_empty());
            value
        })
    }

    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(usize, &mut V) -> bool) {
        self.inline.take_if(|(key, value)| !keep(*key, value));
        if let Some(rest) = &mut self.rest {
            rest.retain(|key, value| keep(*key, value));
            self.rest.take_if(|rest| rest.is_empty());
        }
    }

    /// Hands over every entry.
    #[inline(always)]
    pub fn drain(&mut self, mut take: impl FnMut(usize, V)) {
        if let Some((key, value)) = self.inline.take() {
            take(key, value);
        }
        if let Some(rest) = self.rest.take() {
            rest.into_iter().for_each(|(key, value)| take(key, value));
        }
    }
}
