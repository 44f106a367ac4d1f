//! The words in which the dynamic loader has stored the address of a symbol for an image's code.
//!
//! They are the entries of the global offset table, and pointers in the image's data. Writing one
//! changes where the image's later calls and references go.

use super::image::Image;
use super::symbols;
use super::text::Text;
use super::word;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The dynamic tags that describe one table of relocations.
struct Tags {
    address: usize,
    size: usize,
    /// Counts the entries at the start that name no symbol.
    relative_count: usize,
}

const WITH_ADDENDS: Tags = Tags { address: 7, size: 8, relative_count: 0x6fff_fff9 };
const WITHOUT_ADDENDS: Tags = Tags { address: 17, size: 18, relative_count: 0x6fff_fffa };
/// The relocations of calls through the procedure linkage table.
const CALLS: Tags = Tags { address: 23, size: 2, relative_count: 0 };
/// Its value is the address tag of the table whose kind of entry `CALLS` has.
const KIND_OF_CALLS: usize = 20;
/// How far a relocation's second word is shifted to give the index of its symbol.
const SYMBOL_SHIFT: u32 = if word::BYTES == 8 { 32 } else { 8 };

/// One such word. It is meaningful only for a function or an ordinary variable.
pub struct Binding {
    pub name: Text,
    image: Image,
    slot: &'static AtomicUsize,
}

impl Binding {
    /// The symbol's address. For a call that is bound lazily, this may still be the loader's stub.
    pub fn target(&self) -> usize {
        self.slot.load(Relaxed)
    }

    /// Makes the image use `address` for the symbol.
    ///
    /// # Safety
    /// What lies at `address` can stand in for the symbol, for good. The caller is a constructor,
    /// so no other thread is changing the protection of this image.
    pub unsafe fn redirect(&self, address: usize) {
        let slot = self.slot.as_ptr().addr();
        // SAFETY: the call has no preconditions.
        let page_size = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as usize;
        let page = slot - slot % page_size;
        // The loader protects only the pages that end within the range.
        let range = self.image.protected_after_relocation();
        let is_protected = range.start < page + page_size && page + page_size <= range.end;
        let protect = |access| {
            // SAFETY: the page holds the image's data, which stays readable throughout.
            if is_protected && unsafe { libc::mprotect(page as _, page_size, access) } != 0 {
                let error = std::io::Error::last_os_error();
                fatal!("cannot rebind {} in {}: {error}", self.name, self.image.file());
            }
        };
        protect(libc::PROT_READ | libc::PROT_WRITE);
        self.slot.store(address, Relaxed);
        protect(libc::PROT_READ);
    }
}

/// The entries of one table, less those that are known to name no symbol.
fn relocations(image: Image, tags: Tags, has_addends: bool) -> &'static [usize] {
    let bounds = image.dynamic_table(tags.address).zip(image.dynamic(tags.size).next());
    let Some((start, size)) = bounds else { return &[] };
    // SAFETY: the two entries describe a mapped table.
    let words = unsafe { std::slice::from_raw_parts(start as *const usize, size / word::BYTES) };
    let skipped = image.dynamic(tags.relative_count).next().unwrap_or(0);
    words.get(skipped * entry_words(has_addends)..).unwrap_or_default()
}

fn entry_words(has_addends: bool) -> usize {
    if has_addends { 3 } else { 2 }
}

/// The bindings of a relocated image whose names start with four bytes that `is_wanted` accepts.
/// A symbol may have several.
pub fn of(image: Image, is_wanted: impl Fn([u8; 4]) -> bool) -> Vec<Binding> {
    let symbols = symbols::exported(image);
    let calls_have_addends = image.dynamic(KIND_OF_CALLS).next() == Some(WITH_ADDENDS.address);
    let mut found = Vec::new();
    for (tags, has_addends) in
        [(WITH_ADDENDS, true), (WITHOUT_ADDENDS, false), (CALLS, calls_have_addends)]
    {
        for entry in relocations(image, tags, has_addends).chunks_exact(entry_words(has_addends)) {
            let Some((name, own_address)) = symbols.get(entry[1] >> SYMBOL_SHIFT, &is_wanted)
            else {
                continue;
            };
            let slot = image.address_of(entry[0]);
            // A copy relocation fills the variable itself, rather than a pointer to it.
            if own_address != Some(slot) && slot.is_multiple_of(word::BYTES) {
                // SAFETY: a relocation applies to a word of the image, and this one is aligned.
                let slot = unsafe { &*(slot as *const AtomicUsize) };
                found.push(Binding { name, image, slot });
            }
        }
    }
    found
}
