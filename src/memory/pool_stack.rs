//! The stack that holds one thread's autoreleased objects.
//!
//! It is a list of pages that never move, and one word says where its top is. A signal handler may
//! therefore push and pop above the interrupted code at any instruction, provided that it leaves
//! the stack as high as it found it. It may find the length out by one, but uses only differences.

use std::cell::Cell;
use std::ptr;
use std::sync::atomic::{Ordering::SeqCst, compiler_fence};

const PAGE_BYTES: usize = 4096;
const SLOTS: usize = PAGE_BYTES / size_of::<usize>() - 3;
const FIRST_SLOT: usize = std::mem::offset_of!(Page, slots);
/// How many empty pages a thread keeps for later.
const SPARE_PAGES: usize = 128;

/// Its alignment lets the address of a slot lead to the page.
#[repr(C, align(4096))]
struct Page {
    previous: Option<&'static Page>,
    next: Cell<Option<&'static Page>>,
    /// The number of values in the pages before this one.
    base: usize,
    slots: [Cell<usize>; SLOTS],
}

const _: () = assert!(size_of::<Page>() == PAGE_BYTES);

#[derive(Default)]
pub struct Stack {
    /// The address just past the newest value, or zero before the first page is made.
    top: Cell<usize>,
    length: Cell<usize>,
    /// Lets a leak checker find the pages, to which `top` points only from within.
    first: Cell<Option<&'static Page>>,
}

impl Page {
    fn new(previous: Option<&'static Page>) -> &'static Self {
        let base = previous.map_or(0, |previous| previous.base + SLOTS);
        let mut page = Box::<Self>::new_uninit();
        // SAFETY: every field is written. Building the page elsewhere would take 8 KiB of stack.
        let page = unsafe {
            page.as_mut_ptr().write_bytes(0, 1);
            Box::leak(page.assume_init())
        };
        (page.previous, page.base) = (previous, base);
        page
    }

    #[inline(always)]
    fn start(&self) -> usize {
        ptr::from_ref(self).expose_provenance() + FIRST_SLOT
    }

    /// Frees `first` and every page after it.
    #[cold]
    fn free_from(first: Option<&'static Self>) {
        let mut next = first;
        while let Some(page) = next {
            next = page.next.get();
            // SAFETY: `new` leaked the box, and the caller has unlinked it.
            drop(unsafe { Box::from_raw(ptr::from_ref(page).expose_provenance() as *mut Self) });
        }
    }
}

impl Stack {
    #[inline(always)]
    fn page(&self) -> Option<&'static Page> {
        let address = self.top.get().checked_sub(1)? & !(PAGE_BYTES - 1);
        // SAFETY: the byte before `top` lies in one of this stack's pages.
        Some(unsafe { &*(address as *const Page) })
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.length.get()
    }

    /// Fails if the page is full.
    #[inline(always)]
    pub fn try_push(&self, value: usize) -> bool {
        let top = self.top.get();
        (!top.is_multiple_of(PAGE_BYTES)).then(|| self.put(top, value)).is_some()
    }

    pub fn push(&self, value: usize) {
        if !self.try_push(value) {
            self.push_on_next_page(value);
        }
    }

    /// `slot` is the first free one. It is claimed before it is filled, or a handler could use it.
    #[inline(always)]
    fn put(&self, slot: usize, value: usize) {
        self.top.set(slot + size_of::<usize>());
        compiler_fence(SeqCst);
        // SAFETY: the slot lies in one of this stack's pages.
        unsafe { &*(slot as *const Cell<usize>) }.set(value);
        self.length.set(self.len() + 1);
    }

    #[cold]
    fn push_on_next_page(&self, value: usize) {
        let full = self.page();
        let page = full.and_then(|full| full.next.get()).unwrap_or_else(|| Page::new(full));
        full.map_or(&self.first, |full| &full.next).set(Some(page));
        self.put(page.start(), value);
    }

    /// Removes the newest value, unless no more than `kept` are left.
    #[inline(always)]
    pub fn pop_above(&self, kept: usize) -> Option<usize> {
        (self.len() > kept).then(|| self.length.set(self.len() - 1))?;
        let slot = self.top.get() - size_of::<usize>();
        // SAFETY: only the first page is ever current and empty, and the stack is not.
        let value = unsafe { &*(slot as *const Cell<usize>) }.get();
        compiler_fence(SeqCst);
        self.top.set(if slot % PAGE_BYTES == FIRST_SLOT { Self::leave_page(slot) } else { slot });
        Some(value)
    }

    /// Returns the new top. Now and then it frees pages far beyond the one that is now empty.
    #[inline(always)]
    fn leave_page(first_slot: usize) -> usize {
        #[cold]
        #[inline(never)]
        fn go_back(emptied: &Page, previous: &Page) -> usize {
            if (emptied.base / SLOTS).is_multiple_of(SPARE_PAGES) {
                Page::free_from(emptied.next.take());
            }
            previous.start() + SLOTS * size_of::<usize>()
        }
        // SAFETY: the slot is the first of one of this stack's pages.
        let emptied = unsafe { &*((first_slot - FIRST_SLOT) as *const Page) };
        emptied.previous.map_or(first_slot, |previous| go_back(emptied, previous))
    }

    /// The values, newest first.
    pub fn values(&self) -> impl Iterator<Item = usize> {
        let length = self.len();
        let pages = std::iter::successors(self.page(), |page| page.previous);
        pages.flat_map(move |page| {
            page.slots.iter().take(length.saturating_sub(page.base)).rev().map(Cell::get)
        })
    }
}

impl Drop for Stack {
    fn drop(&mut self) {
        Page::free_from(self.first.get());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_come_back_in_reverse_across_pages() {
        let stack = Stack::default();
        for height in [0, 1, SLOTS, SLOTS + 1, (2 * SPARE_PAGES + 3) * SLOTS, 2 * SLOTS] {
            (0..height).for_each(|value| stack.push(value));
            assert_eq!((stack.len(), stack.values().count()), (height, height));
            assert!(std::iter::from_fn(|| stack.pop_above(0)).eq((0..height).rev()));
        }
    }

    #[test]
    fn a_pop_stops_at_what_is_kept() {
        let stack = Stack::default();
        (0..SLOTS + 2).for_each(|value| stack.push(value));
        assert_eq!(std::iter::from_fn(|| stack.pop_above(SLOTS - 1)).count(), 3);
        assert_eq!(stack.values().next(), Some(SLOTS - 2));
    }
}
