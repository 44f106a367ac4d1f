//! Memory from `malloc`: the runtime's own, and what callers are given to `free`.
//!
//! Two calls promise Nil when memory runs out, and either may first have to realize a compiled
//! class, which cannot be undone half-way. So when `malloc` refuses one of the runtime's own
//! allocations, a small reserve supplies it. Once that is used up, the process stops.

use super::log::out_of_memory;
pub use super::word::MALLOC_ALIGNMENT;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::UnsafeCell;
use std::ffi::{c_char, c_uint, c_void};
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

/// Pages that are never touched cost no memory.
const RESERVE_SIZE: usize = 256 << 10;

#[repr(align(16))]
struct Reserve(UnsafeCell<[u8; RESERVE_SIZE]>);

// SAFETY: each byte is handed out at most once.
unsafe impl Sync for Reserve {}

static RESERVE: Reserve = Reserve(UnsafeCell::new([0; RESERVE_SIZE]));

/// Stops the process if an allocation of `size` bytes has failed.
#[inline]
pub fn checked<T>(memory: *mut T, size: usize) -> *mut T {
    if memory.is_null() && size != 0 {
        out_of_memory(size);
    }
    memory
}

/// Takes memory that can never be freed from the reserve. Stops the process if that is used up.
#[cold]
pub fn from_reserve(size: usize) -> NonNull<u8> {
    static USED: AtomicUsize = AtomicUsize::new(0);
    let take = |used: usize| {
        let end = used.checked_add(size)?.checked_next_multiple_of(align_of::<Reserve>())?;
        (end <= RESERVE_SIZE).then_some(end)
    };
    let start = USED.fetch_update(Relaxed, Relaxed, take).unwrap_or_else(|_| out_of_memory(size));
    NonNull::new(RESERVE.0.get().cast::<u8>().wrapping_add(start)).expect("a static has an address")
}

#[inline]
fn is_in_reserve(memory: *mut u8) -> bool {
    memory.addr().wrapping_sub(RESERVE.0.get().addr()) < RESERVE_SIZE
}

#[cold]
fn replace_failed(layout: Layout) -> *mut u8 {
    if layout.align() > align_of::<Reserve>() {
        out_of_memory(layout.size());
    }
    from_reserve(layout.size()).as_ptr()
}

// SAFETY: a block comes from `System`, or else is a part of the reserve that is handed out once.
// None of the calls is inlined, as there are hundreds of them and the library is to stay small.
unsafe impl GlobalAlloc for Allocator {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's contract is `System`'s.
        let memory = unsafe { System.alloc(layout) };
        if memory.is_null() { replace_failed(layout) } else { memory }
    }

    #[inline(never)]
    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        if !is_in_reserve(memory) {
            // SAFETY: as above.
            unsafe { System.dealloc(memory, layout) }
        }
    }

    #[inline(never)]
    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above. A new block has room for what is copied to it.
        unsafe {
            if !is_in_reserve(memory) {
                let grown = System.realloc(memory, layout, size);
                if !grown.is_null() {
                    return grown;
                }
            }
            let new = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            new.copy_from_nonoverlapping(memory, size.min(layout.size()));
            self.dealloc(memory, layout);
            new
        }
    }
}

/// Makes room for one more entry in a list that may be too long for the reserve.
pub fn try_reserve_one<T: Copy>(list: &mut Vec<T>) -> Option<()> {
    if list.len() == list.capacity() {
        let layout = Layout::array::<T>((2 * list.len()).max(4)).ok()?;
        // SAFETY: the size is not zero, and the global allocator frees such a block to `System`.
        let mut larger = unsafe {
            let memory = NonNull::new(System.alloc(layout))?;
            Vec::from_raw_parts(memory.cast().as_ptr(), 0, layout.size() / size_of::<T>())
        };
        larger.extend_from_slice(list);
        *list = larger;
    }
    Some(())
}

/// Uninitialized memory that `free` releases.
#[inline]
pub fn try_allocate(size: usize, alignment: usize) -> Option<NonNull<u8>> {
    // SAFETY: neither call has preconditions.
    NonNull::new(unsafe {
        if alignment <= MALLOC_ALIGNMENT {
            libc::malloc(size).cast()
        } else {
            libc::memalign(alignment, size).cast()
        }
    })
}

#[inline]
pub fn allocate(size: usize) -> NonNull<u8> {
    try_allocate(size, MALLOC_ALIGNMENT).unwrap_or_else(|| out_of_memory(size))
}

/// A zero-terminated array for the caller to free, or null for no items. `tail` is copied
/// in behind it, and each item is made knowing where.
pub fn c_array_with_tail<T>(
    count: Option<&mut c_uint>,
    length: usize,
    tail: &[u8],
    mut item: impl FnMut(usize, *const c_char) -> T,
) -> *mut T {
    if let Some(count) = count {
        *count = length as c_uint;
    }
    if length == 0 {
        return ptr::null_mut();
    }
    let array = allocate((length + 1) * size_of::<T>() + tail.len()).cast::<T>().as_ptr();
    // SAFETY: the allocation has room for the items, the terminator and the tail.
    unsafe {
        let tail_start = array.add(length + 1).cast::<u8>();
        tail_start.copy_from_nonoverlapping(tail.as_ptr(), tail.len());
        (0..length).for_each(|index| array.add(index).write(item(index, tail_start.cast())));
        array.add(length).write_bytes(0, 1);
    }
    array
}

/// A zero-terminated array for the caller to free, or null for no items.
pub fn c_array<T: Copy, U: From<T>>(items: &[T], count: Option<&mut c_uint>) -> *mut U {
    c_array_with_tail(count, items.len(), &[], |index, _| items[index].into())
}

/// A C string for the caller to free.
pub fn c_string(bytes: &[u8]) -> *mut c_char {
    // SAFETY: `strndup` reads no more than the stated length.
    checked(unsafe { libc::strndup(bytes.as_ptr().cast(), bytes.len()) }, bytes.len() + 1)
}

/// # Safety
/// `memory` came from `malloc` and is not used again.
#[inline]
pub unsafe fn free(memory: *mut c_void) {
    // SAFETY: the caller's promise.
    unsafe { libc::free(memory) }
}
