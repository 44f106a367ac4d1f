//! A class's method cache, which the assembly probes with no lock and no barrier.
//!
//! A table is a header and a power of two of buckets. A search starts at `key & mask`, steps
//! downward, wraps at the header, and ends at an empty bucket. Writers hold the class lock.
//!
//! - A bucket's key is written once. Its value starts as zero, which is a miss, and an
//!   invalidation stores zero again. So any mix of old and new words is right, or a miss.
//! - An outgrown table is kept until its class is disposed of. Only growth replaces a table, so
//!   the kept ones total less than the live one.

use crate::sys::atomic::{AtomicPtr, AtomicUsize, Ordering::*};

/// Added to each cached IMP, so that overwriting a bucket cannot choose where a send jumps.
#[unsafe(export_name = "runtime_imp_secret")]
static SECRET: std::sync::atomic::AtomicUsize = std::sync::atomic::AtomicUsize::new(2);

/// Must precede the first fill.
pub fn choose_secret(random: usize) {
    SECRET.store(random >> 2 | 2, Relaxed);
}

const UNKNOWN: usize = 0;
const ABSENT: usize = 1;

/// The step between masked keys: the size of a bucket, as the assembly sees it.
const STRIDE: usize = 16;
const FIRST_SIZE: usize = 8;

/// The header is a bucket whose key is the mask, and whose value leads to the outgrown table.
#[derive(Default)]
#[repr(C, align(16))]
struct Bucket {
    key: AtomicUsize,
    value: AtomicUsize,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Cached {
    Unknown,
    /// The method lists lack it.
    Absent,
    Found(usize),
}

#[derive(Clone, Copy)]
struct Table<'a>(&'a [Bucket]);

impl<'a> Table<'a> {
    /// # Safety
    /// `header` starts a table that outlives `'a`.
    #[inline]
    unsafe fn at(header: *const Bucket) -> Self {
        // SAFETY: the caller's promise; the mask gives the number of buckets.
        unsafe {
            let mask = (*header).key.load(Relaxed);
            std::hint::assert_unchecked(mask.is_multiple_of(STRIDE));
            Self(std::slice::from_raw_parts(header, mask / STRIDE + 2))
        }
    }

    fn buckets(self) -> &'a [Bucket] {
        &self.0[1..]
    }

    /// The bucket that has `key`, or else the empty one where it belongs.
    #[inline]
    fn search(self, key: usize) -> Result<&'a Bucket, &'a Bucket> {
        let mask = (self.0.len() - 2) * STRIDE;
        let mut offset = key & mask;
        loop {
            // SAFETY: the mask keeps the offset within the buckets, which follow the header.
            let bucket = unsafe {
                &*self.0.as_ptr().add(1).byte_add(offset * (size_of::<Bucket>() / STRIDE))
            };
            match bucket.key.load(Relaxed) {
                found if found == key => return Ok(bucket),
                0 => return Err(bucket),
                _ => offset = offset.wrapping_sub(STRIDE) & mask,
            }
        }
    }
}

/// # Safety
/// As for `probe`.
#[inline]
unsafe fn value(word: &AtomicPtr<()>, key: usize) -> usize {
    // SAFETY: the caller's promise.
    let table = unsafe { Table::at(word.load(Acquire).cast()) };
    table.search(key).map_or(UNKNOWN, |bucket| bucket.value.load(Acquire))
}

/// The assembly's probe.
///
/// # Safety
/// `word` holds a table of a live `Cache`, or a zeroed header and bucket.
#[inline]
pub unsafe fn probe(word: &AtomicPtr<()>, key: usize) -> Cached {
    // SAFETY: the caller's promise.
    match unsafe { value(word, key) } {
        UNKNOWN => Cached::Unknown,
        ABSENT => Cached::Absent,
        encoded => Cached::Found(encoded - SECRET.load(Relaxed)),
    }
}

/// Whether there is a method, if that is known.
///
/// # Safety
/// As for `probe`.
#[inline]
pub unsafe fn is_present(word: &AtomicPtr<()>, key: usize) -> Option<bool> {
    // SAFETY: the caller's promise.
    Some(unsafe { value(word, key) }).filter(|&value| value != UNKNOWN).map(|value| value != ABSENT)
}

/// The owner of a class's tables, and the right to write them.
#[derive(Default)]
pub struct Cache {
    header: usize,
    occupied: usize,
}

impl Cache {
    pub const fn new() -> Self {
        Self { header: 0, occupied: 0 }
    }

    fn table(&self) -> Option<Table<'_>> {
        // SAFETY: `grow` made the table, and only `drop` frees it.
        (self.header != 0).then(|| unsafe { Table::at(self.header as *const Bucket) })
    }

    /// Records an IMP's address, or that there is none. `word` is where readers find the table.
    pub fn fill(&mut self, word: &AtomicPtr<()>, key: usize, imp: Option<usize>) {
        let value = imp.map_or(ABSENT, |imp| imp + SECRET.load(Relaxed));
        loop {
            if let Some(table) = self.table() {
                match table.search(key) {
                    Ok(bucket) => return bucket.value.store(value, Release),
                    Err(bucket) if self.occupied * 4 < table.buckets().len() * 3 => {
                        bucket.key.store(key, Relaxed);
                        bucket.value.store(value, Release);
                        return self.occupied += 1;
                    }
                    Err(_) => {}
                }
            }
            self.grow(word);
        }
    }

    fn grow(&mut self, word: &AtomicPtr<()>) {
        let old = self.table().map_or(&[][..], Table::buckets);
        let size = FIRST_SIZE.max(old.len() * 2);
        let new: &[Bucket] = Box::leak((0..=size).map(|_| Bucket::default()).collect::<Box<[_]>>());
        new[0].key.store((size - 1) * STRIDE, Relaxed);
        new[0].value.store(self.header, Relaxed);
        let mut occupied = 0;
        for bucket in old.iter().filter(|bucket| bucket.value.load(Relaxed) != UNKNOWN) {
            let key = bucket.key.load(Relaxed);
            let (Ok(place) | Err(place)) = Table(new).search(key);
            place.key.store(key, Relaxed);
            place.value.store(bucket.value.load(Relaxed), Relaxed);
            occupied += 1;
        }
        (self.header, self.occupied) = (new.as_ptr().expose_provenance(), occupied);
        word.store(new.as_ptr().cast_mut().cast(), Release);
    }

    pub fn invalidate(&mut self, key: usize) {
        if let Some(Ok(bucket)) = self.table().map(|table| table.search(key)) {
            bucket.value.store(UNKNOWN, Release);
        }
    }

    pub fn invalidate_all(&mut self) {
        let buckets = self.table().into_iter().flat_map(Table::buckets);
        buckets.for_each(|bucket| bucket.value.store(UNKNOWN, Release));
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        while let Some(Table(table)) = self.table() {
            let (outgrown, length) = (table[0].value.load(Relaxed), table.len());
            let table = std::ptr::slice_from_raw_parts_mut(self.header as *mut Bucket, length);
            // SAFETY: `grow` leaked this box, and nothing sends to a class being disposed of.
            drop(unsafe { Box::from_raw(table) });
            self.header = outgrown;
        }
    }
}
