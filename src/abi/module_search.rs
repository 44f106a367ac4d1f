//! Finds the modules of an image before their constructors have announced them.
//!
//! Under the module ABIs each source file registers itself from a constructor that runs after the
//! file's own. No section or symbol lists the modules, so we recognise their records in the
//! image's data. A record that has been found is marked, so that its constructor does nothing.

use super::gcc::Module;
use crate::sys::image::Image;
use crate::sys::word::BYTES;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Takes the place of the size in a record that has been found.
const FOUND: usize = usize::MAX;

/// The version and size with which each kind of record starts. ARC adds a fifth word.
const HEADERS: [[usize; 2]; 3] = [[8, 4 * BYTES], [9, 4 * BYTES], [10, 5 * BYTES]];

/// An image's initialized, writable data.
struct Data {
    image: Image,
    ranges: Vec<Range<usize>>,
}

impl Data {
    fn word(&self, address: usize) -> Option<usize> {
        let is_inside = |range: &Range<usize>| range.start <= address && address < range.end;
        // SAFETY: the address is aligned, and lies in a mapped page.
        (address.is_multiple_of(BYTES) && self.ranges.iter().any(is_inside))
            .then(|| unsafe { *(address as *const usize) })
    }

    /// Checks that all which a module would point to is where a compiler would have put it.
    fn check_module(&self, address: usize) -> Option<()> {
        // gcc puts its strings in writable data, so any address in the image may be one.
        let is_text = |address| self.image.contains(address);
        let (file, symbols) = (self.word(address + 2 * BYTES)?, self.word(address + 3 * BYTES)?);
        let selectors = self.word(symbols.checked_add(BYTES)?)?;
        let counts = self.word(symbols + 2 * BYTES)?;
        let (classes, categories) = (counts & 0xffff, counts >> 16 & 0xffff);
        for index in 0..classes + categories {
            let definition = self.word(symbols + (3 + index) * BYTES)?;
            // A class has its metaclass and then its name. A category has two names.
            let (first, name_at) = (self.word(definition)?, if index < classes { 2 } else { 1 });
            let starts_well =
                if index < classes { self.word(first).is_some() } else { is_text(first) };
            (starts_well && is_text(self.word(definition + name_at * BYTES)?)).then_some(())?;
        }
        let has_content = classes + categories != 0 || is_text(self.word(selectors)?);
        (is_text(file) && has_content).then_some(())
    }
}

/// Returns the image's modules in link order, and marks them.
///
/// # Safety
/// None of the modules' constructors has run, and no other thread uses the image yet.
pub unsafe fn take_all(image: Image) -> Vec<&'static Module> {
    let data = Data { image, ranges: image.initialized_data() };
    let mut modules = Vec::new();
    for range in &data.ranges {
        let start = range.start.next_multiple_of(BYTES);
        let count = range.end.saturating_sub(start) / BYTES;
        // SAFETY: the words are mapped and writable.
        let words = unsafe { std::slice::from_raw_parts(start as *const AtomicUsize, count) };
        for pair in words.windows(2) {
            let address = pair.as_ptr().expose_provenance();
            if HEADERS.contains(&[pair[0].load(Relaxed), pair[1].load(Relaxed)])
                && data.check_module(address).is_some()
            {
                pair[1].store(FOUND, Relaxed);
                // SAFETY: the record has just been recognised as a module.
                modules.push(unsafe { &*(address as *const Module) });
            }
        }
    }
    modules
}

/// Whether `take_all` has returned the module.
pub fn was_taken(module: &Module) -> bool {
    // SAFETY: the size is a module's second word.
    unsafe { *std::ptr::from_ref(module).cast::<usize>().add(1) == FOUND }
}
