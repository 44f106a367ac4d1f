//! Storage for small values that live as long as the process. Their addresses carry no tag.

use super::{heap, untagged};
use std::mem::MaybeUninit;
use std::ops::Range;

/// Hands out neighbouring values with no header between them.
pub struct Arena<T: 'static> {
    free: &'static mut [MaybeUninit<T>],
    chunks: Vec<Range<usize>>,
}

const CHUNK_BYTES: usize = 4096;

impl<T> Arena<T> {
    pub const fn new() -> Self {
        Self { free: &mut [], chunks: Vec::new() }
    }

    pub fn keep(&mut self, value: T) -> &'static T {
        self.uninitialized().write(value)
    }

    pub fn uninitialized(&mut self) -> &'static mut MaybeUninit<T> {
        &mut self.take(1)[0]
    }

    pub fn keep_slice(&mut self, values: &[T]) -> &'static [T]
    where
        T: Copy,
    {
        self.take(values.len()).write_copy_of_slice(values)
    }

    /// Whether a value that this arena handed out starts at `address`.
    pub fn holds(&self, address: usize) -> bool {
        let free = self.free.as_ptr_range();
        !(free.start.addr()..free.end.addr()).contains(&address)
            && self.chunks.iter().any(|chunk| {
                chunk.contains(&address) && (address - chunk.start).is_multiple_of(size_of::<T>())
            })
    }

    #[inline]
    fn take(&mut self, count: usize) -> &'static mut [MaybeUninit<T>] {
        if self.free.len() < count {
            self.start_chunk(count.max(CHUNK_BYTES / size_of::<T>()));
        }
        let (taken, rest) = std::mem::take(&mut self.free).split_at_mut(count);
        self.free = rest;
        taken
    }

    #[cold]
    fn start_chunk(&mut self, count: usize) {
        const { assert!(align_of::<T>() <= untagged::ALIGNMENT) };
        let size = count * size_of::<T>();
        let chunk = untagged::try_allocate(size).unwrap_or_else(|| heap::from_reserve(size));
        // SAFETY: the chunk is aligned, has room for `count` values, and is never freed.
        self.free = unsafe { std::slice::from_raw_parts_mut(chunk.cast().as_ptr(), count) };
        self.chunks.push(chunk.addr().get()..chunk.addr().get() + size);
    }
}
