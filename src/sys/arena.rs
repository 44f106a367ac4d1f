//! Storage for small values that live as long as the process.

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
        self.take(1)[0].write(value)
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

    fn take(&mut self, count: usize) -> &'static mut [MaybeUninit<T>] {
        if self.free.len() < count {
            self.free = Box::leak(Box::new_uninit_slice(count.max(CHUNK_BYTES / size_of::<T>())));
            let chunk = self.free.as_ptr_range();
            self.chunks.push(chunk.start.addr()..chunk.end.addr());
        }
        let (taken, rest) = std::mem::take(&mut self.free).split_at_mut(count);
        self.free = rest;
        taken
    }
}
