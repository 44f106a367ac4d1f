//! The hash table of a method cache, which the assembly probes with no lock and no barrier.
//!
//! A table is a header and a power of two of buckets. A search starts at `key & mask`, steps
//! downward, wraps at the header, and ends at an empty bucket. In a table that falls back to the
//! superclass's, an empty bucket holds the superclass, and the search starts again there.
//!
//! Writers hold a lock. Readers are safe because of these rules:
//!
//! - A bucket gets a key only once. Its value starts as zero, which is a miss, and an
//!   invalidation stores zero again. So any mix of old and new words is right, or a miss.
//! - A table that falls back is published with a key for each of the class's own methods, so a
//!   search never passes an override by.
//! - A replaced table is kept until its class is disposed of. A table is replaced only to grow,
//!   or once to start falling back, so the kept ones total less than twice the live one.

use crate::sys::atomic::{AtomicPtr, AtomicUsize, Ordering::*};
use crate::sys::layout::CLASS_CACHE;
use std::ptr::NonNull;

/// Added to each cached value, so that overwriting a bucket cannot choose where a send jumps.
static SECRET: std::sync::atomic::AtomicUsize = std::sync::atomic::AtomicUsize::new(2);
#[cfg(not(loom))]
name_for_assembly!("runtime_imp_secret", SECRET);

/// Must be called before anything is cached.
pub fn choose_secret(random: usize) {
    SECRET.store(random >> 2 | 2, Relaxed);
}

const UNKNOWN: usize = 0;
const ABSENT: usize = 1;
/// Set in the key word of an empty bucket that holds a superclass. Selector keys are even.
const FALLS_BACK: usize = 1;

/// The step between masked keys, which is the size of a bucket as the assembly sees it.
pub const STRIDE: usize = 2 * size_of::<usize>();
const FIRST_SIZE: usize = 8;
/// A table with fewer buckets than this has every key in its first bucket or the next, unless it
/// falls back to a superclass's table.
const SMALL_SIZE: usize = 64;

/// The header has this shape too. Its key is the mask, and its value is the replaced table.
#[repr(C)]
struct Bucket {
    key: AtomicUsize,
    value: AtomicUsize,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Cached {
    Unknown,
    /// The class neither has nor inherits such a method.
    Absent,
    Found(usize),
}

/// A bucket's value, as it is stored.
#[derive(Clone, Copy)]
pub struct Encoded(usize);

impl Encoded {
    #[inline]
    pub fn decode(self) -> Cached {
        match self.0 {
            UNKNOWN => Cached::Unknown,
            ABSENT => Cached::Absent,
            encoded => Cached::Found(encoded.wrapping_sub(SECRET.load(Relaxed))),
        }
    }

    /// Whether there is a method, if that is known.
    #[inline]
    pub fn is_present(self) -> Option<bool> {
        (self.0 != UNKNOWN).then_some(self.0 != ABSENT)
    }
}

impl Cached {
    #[inline]
    fn read(bucket: &Bucket) -> Self {
        Encoded(bucket.value.load(Acquire)).decode()
    }

    #[inline]
    pub fn found(self) -> Option<usize> {
        if let Self::Found(value) = self { Some(value) } else { None }
    }
}

/// A header and the buckets that follow it.
#[derive(Clone, Copy)]
struct Table<'a>(&'a [Bucket]);

/// The empty bucket at which a search ended.
struct Vacancy<'a> {
    bucket: &'a Bucket,
    /// The bucket's key word, as the search saw it.
    word: usize,
    steps: usize,
}

impl<'a> Table<'a> {
    /// # Safety
    /// `header` starts a table that outlives `'a`.
    #[inline]
    unsafe fn at(header: *const ()) -> Self {
        let header = header.cast::<Bucket>();
        // SAFETY: the caller's promise. The mask gives the number of buckets.
        unsafe {
            let mask = (*header).key.load(Relaxed);
            std::hint::assert_unchecked(mask.is_multiple_of(STRIDE));
            Self(std::slice::from_raw_parts(header, mask / STRIDE + 2))
        }
    }

    fn buckets(self) -> &'a [Bucket] {
        &self.0[1..]
    }

    /// The bucket that a search for `key` tries after `steps` others.
    #[inline]
    fn bucket(self, key: usize, steps: usize) -> &'a Bucket {
        let offset = key.wrapping_sub(steps * STRIDE) & ((self.0.len() - 2) * STRIDE);
        // SAFETY: the mask keeps the offset within the buckets, which follow the header.
        unsafe { &*self.0.as_ptr().add(1).byte_add(offset * (size_of::<Bucket>() / STRIDE)) }
    }

    #[inline(always)]
    fn search(
        self,
        key: usize,
        is_empty: impl Fn(usize) -> bool,
    ) -> Result<&'a Bucket, Vacancy<'a>> {
        let mut steps = 0;
        loop {
            let bucket = self.bucket(key, steps);
            match bucket.key.load(Acquire) {
                word if word == key => return Ok(bucket),
                word if is_empty(word) => return Err(Vacancy { bucket, word, steps }),
                _ => steps += 1,
            }
        }
    }
}

fn ends_method_search(word: usize) -> bool {
    word == 0 || word & FALLS_BACK != 0
}

/// Searches as the assembly does, in the superclass's table too if this one falls back.
///
/// # Safety
/// `word` holds the table of a live `Cache`, or a zeroed header and bucket. So does the word of
/// any class that the table falls back to.
#[inline]
pub unsafe fn probe(mut word: &AtomicPtr<()>, key: usize) -> Cached {
    // SAFETY: the caller's promise. `fall_back` stored the address from which the word is found.
    unsafe {
        loop {
            match Table::at(word.load(Acquire)).search(key, ends_method_search) {
                Ok(bucket) => return Cached::read(bucket),
                Err(Vacancy { word: 0, .. }) => return Cached::Unknown,
                Err(vacancy) => word = &*((vacancy.word - FALLS_BACK + CLASS_CACHE) as *const _),
            }
        }
    }
}

/// Like `probe`, but never falls back.
///
/// # Safety
/// As for `probe`.
#[inline]
pub unsafe fn probe_one_table(word: &AtomicPtr<()>, key: usize) -> Cached {
    // SAFETY: the caller's promise.
    let table = unsafe { Table::at(word.load(Acquire)) };
    table.search(key, ends_method_search).map_or(Cached::Unknown, Cached::read)
}

/// Searches a table that `Cache::store` filled, and that never falls back, so keys may be odd.
/// Gives zero for a miss.
///
/// # Safety
/// As for `probe`.
#[inline]
pub unsafe fn probe_plain(word: &AtomicPtr<()>, key: usize) -> usize {
    // SAFETY: the caller's promise.
    let table = unsafe { Table::at(word.load(Acquire)) };
    table.search(key, |word| word == 0).map_or(UNKNOWN, |bucket| bucket.value.load(Acquire))
}

/// Like `probe`, but tries only the bucket that is `steps` from the key's first. It has no loop,
/// so it suits a fast path.
///
/// # Safety
/// As for `probe`.
#[inline(always)]
pub unsafe fn probe_bucket(word: &AtomicPtr<()>, key: usize, steps: usize) -> Encoded {
    // SAFETY: the caller's promise.
    let bucket = unsafe { Table::at(word.load(Acquire)) }.bucket(key, steps);
    Encoded(if bucket.key.load(Relaxed) == key { bucket.value.load(Acquire) } else { UNKNOWN })
}

/// Supplies memory of the given size that is word-aligned and is never to be freed.
pub type LastingMemory = fn(usize) -> NonNull<u8>;

/// The owner of a table and of those that it replaced, and the right to write them.
///
/// The `word` that its methods take is where readers find the table. It is the same in each call.
#[derive(Default)]
pub struct Cache {
    header: usize,
    key_count: usize,
    /// What the key word of an empty bucket holds.
    empty_word: usize,
    /// Where the tables come from, if not from the heap.
    lasting_memory: Option<LastingMemory>,
}

impl Cache {
    /// A cache that is never dropped.
    pub const fn lasting(memory: LastingMemory) -> Self {
        Self { header: 0, key_count: 0, empty_word: 0, lasting_memory: Some(memory) }
    }

    fn table(&self) -> Option<Table<'_>> {
        // SAFETY: `replace_table` made the table, and only `drop` frees it.
        self.has_table().then(|| unsafe { Table::at(self.header as *const ()) })
    }

    fn search(&self, key: usize) -> Option<Result<&Bucket, Vacancy<'_>>> {
        Some(self.table()?.search(key, |word| word == self.empty_word))
    }

    fn size(&self) -> usize {
        self.table().map_or(0, |table| table.buckets().len())
    }

    pub fn has_table(&self) -> bool {
        self.header != 0
    }

    pub fn falls_back(&self) -> bool {
        self.empty_word != 0
    }

    pub fn has_key(&self, key: usize) -> bool {
        matches!(self.search(key), Some(Ok(_)))
    }

    pub fn key_count(&self) -> usize {
        self.key_count
    }

    pub fn keys(&self) -> impl Iterator<Item = usize> {
        let words = self.buckets().iter().map(|bucket| bucket.key.load(Relaxed));
        words.filter(|&word| word != self.empty_word)
    }

    fn buckets(&self) -> &[Bucket] {
        self.table().map_or(&[], Table::buckets)
    }

    /// Records a value for `key`, or that it has none.
    pub fn fill(&mut self, word: &AtomicPtr<()>, key: usize, value: Option<usize>) {
        let encoded = match value.map(|value| value.wrapping_add(SECRET.load(Relaxed))) {
            // On a 32-bit CPU an address can wrap round to a marker. It then stays uncached.
            Some(UNKNOWN | ABSENT) => UNKNOWN,
            encoded => encoded.unwrap_or(ABSENT),
        };
        self.store(word, key, encoded);
    }

    /// Makes a search for `key` end in this table, with a miss.
    pub fn reserve(&mut self, word: &AtomicPtr<()>, key: usize) {
        self.store(word, key, UNKNOWN);
    }

    /// Records a value as it is, with no secret added.
    pub fn store(&mut self, word: &AtomicPtr<()>, key: usize, encoded: usize) {
        loop {
            match self.search(key) {
                Some(Ok(bucket)) => return bucket.value.store(encoded, Release),
                Some(Err(Vacancy { bucket, steps, .. })) if self.has_room(key, steps) => {
                    bucket.key.store(key, Relaxed);
                    bucket.value.store(encoded, Release);
                    return self.key_count += 1;
                }
                _ => self.grow(word),
            }
        }
    }

    /// Doubles the table, and doubles a small one again if that leaves a key far from its first
    /// bucket.
    #[inline(never)]
    fn grow(&mut self, word: &AtomicPtr<()>) {
        self.replace_table(word, self.size() * 2, self.empty_word, &[]);
        let size = self.size();
        let is_far = |(index, bucket): (usize, &Bucket)| {
            let key = bucket.key.load(Relaxed);
            key != 0 && ((key / STRIDE) & (size - 1)).wrapping_sub(index) > 1
        };
        let may_be_far = self.key_count > 1 && size < SMALL_SIZE && !self.falls_back();
        if may_be_far && self.buckets().iter().enumerate().any(is_far) {
            self.grow(word);
        }
    }

    /// Whether a new key may lie `steps` buckets from its first. The assembly finds a key quickly
    /// in its first bucket or the next, so a table grows early to avoid any other place.
    fn has_room(&self, key: usize, steps: usize) -> bool {
        let size = self.size();
        let is_far = steps > 1 || steps > (key / STRIDE) & (size - 1);
        let sixteenths_allowed = match () {
            _ if is_far && size < SMALL_SIZE && !self.falls_back() => 0,
            _ if is_far && size <= 256 => 4,
            _ if steps > 3 && size <= 2048 => 6,
            // Every inherited method is found by way of an empty bucket.
            _ if self.falls_back() => 8,
            _ => 12,
        };
        self.key_count * 16 < size * sixteenths_allowed
    }

    /// Makes searches that fail here go on in the table at `superclass_word`, which is the cache
    /// word of a class. `own_keys` are those of all the methods that this class itself has.
    pub fn fall_back(
        &mut self,
        word: &AtomicPtr<()>,
        superclass_word: &AtomicPtr<()>,
        own_keys: &[usize],
    ) {
        let superclass = std::ptr::from_ref(superclass_word).expose_provenance() - CLASS_CACHE;
        let size = (2 * (self.key_count + own_keys.len())).next_power_of_two();
        self.replace_table(word, size.max(self.size()), superclass | FALLS_BACK, own_keys);
    }

    pub fn stop_falling_back(&mut self) {
        let empty_word = std::mem::take(&mut self.empty_word);
        let empty = self.buckets().iter().filter(|it| it.key.load(Relaxed) == empty_word);
        empty.for_each(|bucket| bucket.key.store(0, Release));
    }

    #[inline(never)]
    fn replace_table(
        &mut self,
        word: &AtomicPtr<()>,
        size: usize,
        empty_word: usize,
        reserved: &[usize],
    ) {
        let size = size.max(FIRST_SIZE);
        let memory = match self.lasting_memory {
            // SAFETY: the memory is new, and has room for the header and the buckets.
            Some(allocate) => unsafe {
                let memory = allocate((size + 1) * size_of::<Bucket>());
                std::slice::from_raw_parts_mut(memory.cast().as_ptr(), size + 1)
            },
            None => Box::leak(Box::new_uninit_slice(size + 1)),
        };
        for bucket in &mut *memory {
            bucket.write(Bucket { key: empty_word.into(), value: UNKNOWN.into() });
        }
        // SAFETY: every bucket has just been written.
        let new: &[Bucket] = unsafe { memory.assume_init_ref() };
        new[0].key.store((size - 1) * STRIDE, Relaxed);
        new[0].value.store(self.header, Relaxed);

        let old = self.buckets().iter().map(|it| (it.key.load(Relaxed), it.value.load(Relaxed)));
        let old = old.filter(|&(key, _)| key != self.empty_word);
        let mut key_count = 0;
        old.chain(reserved.iter().map(|&key| (key, UNKNOWN))).for_each(|(key, value)| {
            if let Err(Vacancy { bucket, .. }) = Table(new).search(key, |word| word == empty_word) {
                bucket.key.store(key, Relaxed);
                bucket.value.store(value, Relaxed);
                key_count += 1;
            }
        });
        (self.header, self.key_count) = (new.as_ptr().expose_provenance(), key_count);
        self.empty_word = empty_word;
        word.store(new.as_ptr().cast_mut().cast(), Release);
    }

    pub fn invalidate(&mut self, key: usize) {
        if let Some(Ok(bucket)) = self.search(key) {
            bucket.value.store(UNKNOWN, Release);
        }
    }

    pub fn invalidate_all(&mut self) {
        self.buckets().iter().for_each(|bucket| bucket.value.store(UNKNOWN, Release));
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        debug_assert!(self.lasting_memory.is_none(), "a lasting cache is never dropped");
        while let Some(Table(table)) = self.table() {
            let (replaced, length) = (table[0].value.load(Relaxed), table.len());
            let table = std::ptr::slice_from_raw_parts_mut(self.header as *mut Bucket, length);
            // SAFETY: `replace_table` leaked this box, and nothing sends to a class that is being
            // disposed of.
            drop(unsafe { Box::from_raw(table) });
            self.header = replaced;
        }
    }
}

#[cfg(all(test, not(loom)))]
mod tests {
    use super::*;

    #[derive(Default)]
    struct Class {
        word: AtomicPtr<()>,
        cache: Cache,
    }

    impl Class {
        fn fill(&mut self, key: usize, value: Option<usize>) {
            self.cache.fill(&self.word, key, value);
        }

        fn probe(&self, key: usize) -> Cached {
            // SAFETY: every test fills a cache before it probes it, and the cache is alive.
            unsafe { probe(&self.word, key) }
        }
    }

    /// Keys that all start their search at the same bucket.
    fn colliding(index: usize) -> usize {
        (index + 1) << 20
    }

    #[test]
    fn growth_keeps_every_entry_even_if_all_collide() {
        let mut class = Class::default();
        let value = |index: usize| (!index.is_multiple_of(3)).then_some(0x1000 + index);
        (0..500).for_each(|index| class.fill(colliding(index), value(index)));
        for index in 0..500 {
            let expected = value(index).map_or(Cached::Absent, Cached::Found);
            assert_eq!(class.probe(colliding(index)), expected);
        }
        assert_eq!(class.probe(colliding(500)), Cached::Unknown);
        assert_eq!((class.cache.keys().count(), class.cache.size()), (500, 2048));
    }

    #[test]
    fn a_small_table_keeps_every_key_within_a_step() {
        for seed in 1..500_usize {
            let mut class = Class::default();
            let key = |index: usize| (((seed * 31 + index * 7) % 1021).pow(3) % 1021 + 1) * STRIDE;
            for count in 1..12 {
                class.fill(key(count), Some(0x1000));
                // SAFETY: the cache has been filled, and is alive.
                let is_at = |key, steps| unsafe { probe_bucket(&class.word, key, steps) }.0 != 0;
                let are_near = (1..=count).map(key).all(|key| is_at(key, 0) || is_at(key, 1));
                assert!(are_near || class.cache.size() >= SMALL_SIZE, "seed {seed}");
            }
        }
    }

    #[test]
    fn refilling_one_key_never_grows_the_table() {
        let mut class = Class::default();
        for round in 0..1000 {
            class.fill(colliding(0), Some(0x1000 + round));
            class.cache.invalidate(colliding(0));
            assert_eq!(class.probe(colliding(0)), Cached::Unknown);
        }
        assert_eq!(class.cache.size(), FIRST_SIZE);
    }

    #[test]
    fn an_own_method_hides_the_superclasss_through_growth_and_invalidation() {
        let (mut base, mut derived) = (Class::default(), Class::default());
        let [overridden, inherited] = [0, 1].map(colliding);
        base.fill(overridden, Some(0x1000));
        base.fill(inherited, Some(0x2000));
        derived.cache.fall_back(&derived.word, &base.word, &[overridden]);
        for index in 2..50 {
            assert_eq!(derived.probe(overridden), Cached::Unknown);
            assert_eq!(derived.probe(inherited), Cached::Found(0x2000));
            derived.fill(colliding(index), None);
            derived.cache.invalidate_all();
        }
        derived.cache.stop_falling_back();
        assert_eq!(derived.probe(inherited), Cached::Unknown);
    }
}
