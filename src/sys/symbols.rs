//! Lists the symbols of a loaded image, which `dlsym` can only look up one name at a time.
//!
//! Tables in memory are trusted, since the dynamic loader has used them. A file is checked.

use super::image::{FileHeader, Image, SectionHeader, Symbol};
use super::text::Str;
use super::word;
use std::ffi::{CStr, OsStr};
use std::fs::File;
use std::os::unix::{ffi::OsStrExt, fs::FileExt};

const HASH_TABLE: usize = 4;
const SYMBOL_TABLE: usize = 6;
const GNU_HASH_TABLE: usize = 0x6fff_fef5;

/// A symbol that an image defines.
#[derive(Clone, Copy)]
pub struct Definition<'a> {
    pub name: Str<'a>,
    pub address: usize,
    /// The symbol is neither weak nor local.
    pub is_strong: bool,
}

/// A symbol table with its names.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    image: Image,
    symbols: &'a [Symbol],
    names: &'a [u8],
}

impl<'a> Table<'a> {
    fn definition(self, symbol: &Symbol, prefix: &[u8]) -> Option<Definition<'a>> {
        const GLOBAL: u8 = 1;
        let name = self.names.get(symbol.st_name as usize..)?;
        if symbol.st_shndx == 0 || !name.starts_with(prefix) {
            return None;
        }
        Some(Definition {
            name: Str::new(CStr::from_bytes_until_nul(name).ok()?),
            address: self.image.address_of(symbol.st_value as usize),
            is_strong: symbol.st_info >> 4 == GLOBAL,
        })
    }

    /// The name of the symbol at `index`, with its address if the image defines it. Gives `None`
    /// unless `is_wanted` accepts the name's first four bytes.
    #[inline(always)]
    pub(super) fn get(
        &self,
        index: usize,
        is_wanted: impl Fn([u8; 4]) -> bool,
    ) -> Option<(Str<'a>, Option<usize>)> {
        let symbol = self.symbols.get(index).filter(|symbol| symbol.st_name != 0)?;
        let name = self.names.get(symbol.st_name as usize..)?;
        is_wanted(*name.first_chunk().unwrap_or(&[0; 4])).then_some(())?;
        let address = self.image.address_of(symbol.st_value as usize);
        (name.last() == Some(&0)).then_some(())?;
        // SAFETY: the rest of the table ends in a zero.
        let name = unsafe { Str::from_ptr(name.as_ptr().cast()) }?;
        Some((name, (symbol.st_shndx != 0).then_some(address)))
    }

    pub fn has_any(self, prefix: &[u8]) -> bool {
        self.starting_with(prefix).next().is_some()
    }

    /// The definitions whose names start with `prefix`.
    pub fn starting_with(self, prefix: &[u8]) -> impl Iterator<Item = Definition<'a>> {
        self.symbols.iter().filter_map(move |symbol| self.definition(symbol, prefix))
    }
}

/// The number of dynamic symbols, which only a hash table records.
fn exported_count(image: Image) -> Option<usize> {
    // SAFETY: each index below stays within the hash table that it is used with.
    let entry = |table: usize, index: usize| unsafe { *(table as *const u32).add(index) } as usize;
    if let Some(table) = image.dynamic_table(HASH_TABLE) {
        return Some(entry(table, 1));
    }
    let table = image.dynamic_table(GNU_HASH_TABLE)?;
    let [bucket_count, first_hashed, filter_words] = [0, 1, 2].map(|index| entry(table, index));
    let buckets = table + 4 * size_of::<u32>() + filter_words * word::BYTES;
    let last_chain = (0..bucket_count).map(|bucket| entry(buckets, bucket)).max()?;
    if last_chain < first_hashed {
        return Some(first_hashed);
    }
    // The low bit marks the last symbol of a chain.
    let ends_chain = |symbol: &usize| entry(buckets, bucket_count + symbol - first_hashed) & 1 == 1;
    (last_chain..usize::MAX).find(ends_chain).map(|last| last + 1)
}

/// The image's dynamic symbols.
pub fn exported(image: Image) -> Table<'static> {
    let table = image.dynamic_table(SYMBOL_TABLE).zip(exported_count(image));
    // SAFETY: the table is mapped, and has that many entries.
    let symbols =
        table.map(|(table, count)| unsafe { std::slice::from_raw_parts(table as _, count) });
    Table { image, symbols: symbols.unwrap_or_default(), names: image.strings() }
}

/// The image's own definition of one dynamic symbol, found through its hash table.
pub fn find_exported(image: Image, name: &CStr) -> Option<Definition<'static>> {
    let is_wanted = |definition: &Definition| definition.name.is(name);
    let Some(table) = image.dynamic_table(GNU_HASH_TABLE) else {
        return exported(image).starting_with(name.to_bytes()).find(is_wanted);
    };
    // SAFETY: each index below stays within the hash table.
    let entry = |table: usize, index: usize| unsafe { *(table as *const u32).add(index) } as usize;
    let [bucket_count, first_hashed, filter_words] = [0, 1, 2].map(|index| entry(table, index));
    let buckets = table + 4 * size_of::<u32>() + filter_words * word::BYTES;
    let step = |hash: u32, &byte: &u8| hash.wrapping_mul(33).wrapping_add(byte.into());
    let hash = name.to_bytes().iter().fold(5381, step) as usize;
    let mut index = Some(entry(buckets, hash.checked_rem(bucket_count)?)).filter(|&it| it != 0)?;
    let names = Table { image, symbols: &[], names: image.strings() };
    loop {
        let chained = entry(buckets, bucket_count + index - first_hashed);
        if chained | 1 == hash | 1 {
            // SAFETY: the hash table holds only the indexes of symbols.
            let symbol =
                unsafe { &*(image.dynamic_table(SYMBOL_TABLE)? as *const Symbol).add(index) };
            if let Some(definition) = names.definition(symbol, b"").filter(is_wanted) {
                return Some(definition);
            }
        }
        index = (chained & 1 == 0).then_some(index + 1)?;
    }
}

/// Reads the `size` bytes at `offset` as an array.
///
/// # Safety
/// Any bytes make a valid `T`.
unsafe fn read_array<T>(file: &File, offset: usize, size: usize) -> Option<Vec<T>> {
    if offset.checked_add(size)? as u64 > file.metadata().ok()?.len() {
        return None;
    }
    let mut array = Box::<[T]>::new_zeroed_slice(size / size_of::<T>());
    // SAFETY: the bytes are the array's own, and the caller's promise covers what they become.
    unsafe {
        let bytes = std::slice::from_raw_parts_mut(array.as_mut_ptr().cast(), size_of_val(&*array));
        file.read_exact_at(bytes, offset as u64).ok()?;
        Some(array.assume_init().into_vec())
    }
}

/// The full symbol table, which only the image's file has.
pub struct FileSymbols {
    image: Image,
    symbols: Vec<Symbol>,
    names: Vec<u8>,
}

impl FileSymbols {
    /// Fails if the file is stripped, unreadable, or not the one that was loaded.
    pub fn read(image: Image) -> Option<Self> {
        const FULL_SYMBOL_TABLE: u32 = 2;
        let file = &File::open(OsStr::from_bytes(image.file().bytes())).ok()?;
        let segments = image.segment_headers();
        // SAFETY: ELF's structures hold only integers.
        unsafe {
            let header = read_array::<FileHeader>(file, 0, size_of::<FileHeader>())?.pop()?;
            if read_array::<u8>(file, header.e_phoff as usize, segments.len())? != segments {
                return None;
            }
            let size = usize::from(header.e_shnum) * size_of::<SectionHeader>();
            let sections = read_array::<SectionHeader>(file, header.e_shoff as usize, size)?;
            let symbols = sections.iter().find(|section| section.sh_type == FULL_SYMBOL_TABLE)?;
            let names = sections.get(symbols.sh_link as usize)?;
            Some(Self {
                image,
                symbols: read_array(file, symbols.sh_offset as usize, symbols.sh_size as usize)?,
                names: read_array(file, names.sh_offset as usize, names.sh_size as usize)?,
            })
        }
    }

    pub fn table(&self) -> Table<'_> {
        Table { image: self.image, symbols: &self.symbols, names: &self.names }
    }
}
