//! Selectors, and the interned names that they stand for.
//!
//! A selector is a record with a key and perhaps types. The GNU ABIs give each image its own
//! records, so one name may have many, and all of them get the name's key.
//!
//! The key is the address of the name's entry, scattered, with the top bit set. So neighbouring
//! names fall in different cache buckets, a key leads back to its entry, and no key equals the
//! pointer to a string that a compiler leaves in a record.

use crate::abi::{SelectorRecord, SelectorSpec};
use crate::sys::arena::Arena;
use crate::sys::image;
use crate::sys::lock::{Guard, Locked, Rank};
use crate::sys::map::scatter;
use crate::sys::name_table::{Hashed, NameTable, Named, Writer};
use crate::sys::text::{Str, Text};
use crate::sys::word::{GOLDEN_RATIO_INVERSE, TOP_BIT, TOP_BIT_IS_SPARE};
use once_cell::race::OnceRef;
use std::collections::BTreeMap;
use std::ffi::CStr;
use std::fmt;
use std::ptr;
use std::sync::atomic::Ordering::*;

const INTERNED: usize = TOP_BIT;
/// Where an address can use the top bit, a key is shifted to make room for `INTERNED`.
const KEY_SHIFT: u32 = if TOP_BIT_IS_SPARE { 0 } else { 1 };

/// The alignment leaves a key's low four bits zero. The debugger script reads `text`.
#[repr(C, align(16))]
struct Entry {
    text: Text,
    canonical: OnceRef<'static, SelectorRecord>,
}

impl Named for Entry {
    fn name(&self) -> Text {
        self.text
    }
}

/// An interned string. Equal strings have the same `Name`.
#[derive(Clone, Copy)]
pub struct Name(&'static Entry);

/// A selector, which is one of a name's records.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Sel(pub &'static SelectorRecord);

/// A name's address chooses its bucket in a method cache. Aligning the known names keeps their
/// buckets the same from build to build.
#[repr(align(1024))]
struct Aligned<T>(T);

macro_rules! known {
    ($($variant:ident $text:literal)*) => {
        /// The names that the runtime itself looks for or sends. The first group bears on flags.
        #[derive(Clone, Copy)]
        pub enum Known { $($variant),* }
        static KNOWN: Aligned<[Entry; [$($text),*].len()]> =
            Aligned([$(Entry { text: Text::new($text), canonical: OnceRef::new() }),*]);
    };
}

known! {
    Retain c"retain"
    Release c"release"
    Autorelease c"autorelease"
    Alloc c"alloc"
    AllocWithZone c"allocWithZone:"
    Init c"init"
    CxxConstruct c".cxx_construct"
    CxxDestruct c".cxx_destruct"
    ArcCompliant c"_ARCCompliantRetainRelease"
    TrivialAllocInit c"_TrivialAllocInit"

    // Neighbours in this list never share a cache bucket, so the most used come together.
    Class c"class"
    Dealloc c"dealloc"
    AddObject c"addObject:"
    New c"new"

    AllowsWeakReference c"allowsWeakReference"
    Copy c"copy"
    CopyWithZone c"copyWithZone:"
    DoesNotRecognize c"doesNotRecognize:"
    DoesNotRecognizeSelector c"doesNotRecognizeSelector:"
    ExceptionWithForeignException c"exceptionWithForeignException:"
    Forward c"forward::"
    ForwardInvocation c"forwardInvocation:"
    ForwardingTarget c"forwardingTargetForSelector:"
    Initialize c"initialize"
    IsKindOfClass c"isKindOfClass:"
    Load c"load"
    MethodSignature c"methodSignatureForSelector:"
    MutableCopyWithZone c"mutableCopyWithZone:"
    OriginalDealloc c".dealloc"
    OriginalRelease c".release"
    ResolveClassMethod c"resolveClassMethod:"
    ResolveInstanceMethod c"resolveInstanceMethod:"
    RespondsToSelector c"respondsToSelector:"
    RetainCount c"retainCount"
    RetainWeakReference c"retainWeakReference"
    Rethrow c"rethrow"
    Itself c"self"
}

impl Known {
    #[inline]
    pub fn name(self) -> Name {
        Name(&KNOWN.0[self as usize])
    }

    #[inline]
    pub fn selector(self) -> Sel {
        self.name().selector()
    }
}

static NAMES: NameTable<Entry> = NameTable::new();

struct Store {
    writer: Writer<Entry>,
    is_seeded: bool,
    entries: Arena<Entry>,
    bytes: Arena<u8>,
    records: Arena<SelectorRecord>,
    /// The GNU ABIs' selector tables, by address.
    tables: BTreeMap<usize, &'static [SelectorRecord]>,
    /// The table that was found last. Sends from one source file tend to come together.
    recent_table: &'static [SelectorRecord],
}

static STORE: Locked<Store> = Locked::new(
    Rank::Selectors,
    Store {
        writer: Writer::new(&NAMES),
        is_seeded: false,
        entries: Arena::new(),
        bytes: Arena::new(),
        records: Arena::new(),
        tables: BTreeMap::new(),
        recent_table: &[],
    },
);

impl Store {
    fn lock() -> Guard<Self> {
        #[cold]
        #[inline(never)]
        fn seed(store: &mut Store) {
            store.is_seeded = true;
            KNOWN.0.iter().for_each(|entry| store.writer.insert(Hashed::new(entry.text), entry));
        }
        let mut store = STORE.lock();
        if !store.is_seeded {
            seed(&mut store);
        }
        store
    }

    #[inline]
    fn intern(&mut self, name: Hashed, text: impl FnOnce(&mut Self) -> Text) -> Name {
        Name(NAMES.get(name).unwrap_or_else(|| {
            let text = text(self);
            let entry = self.entries.keep(Entry { text, canonical: OnceRef::new() });
            self.writer.insert(name, entry);
            entry
        }))
    }

    fn in_table(&mut self, address: usize) -> bool {
        let contains = |table: &&[SelectorRecord]| table.as_ptr_range().contains(&(address as _));
        if !contains(&self.recent_table) {
            let table = self.tables.range(..=address).next_back().map(|(_, &table)| table);
            let Some(table) = table.filter(contains) else { return false };
            self.recent_table = table;
        }
        true
    }
}

/// Interns an image's names, many under one lock.
pub struct Names(Guard<Store>);

impl Names {
    pub fn lock() -> Self {
        Self(Store::lock())
    }

    #[inline]
    pub fn intern(&mut self, text: Text) -> Name {
        self.0.intern(Hashed::new(text), |_| text)
    }

    #[inline]
    pub fn of_spec(&mut self, spec: SelectorSpec) -> Name {
        match spec {
            SelectorSpec::Named(text) => self.intern(text),
            SelectorSpec::Record(record) => self.of_record(record),
        }
    }

    /// `record` is one that a compiler emitted.
    #[inline]
    pub(super) fn of_record(&mut self, record: &'static SelectorRecord) -> Name {
        Sel(record).interned().unwrap_or_else(|| self.intern_record(record))
    }

    /// `record` still holds the compiler's string.
    fn intern_record(&mut self, record: &'static SelectorRecord) -> Name {
        // SAFETY: only this function replaces the string, and it runs under the lock.
        let text = unsafe { Text::from_ptr(record.key.load(Relaxed) as _) };
        let name = self.intern(text.expect("a selector has a name"));
        record.key.store(name.key(), Release);
        name
    }

    /// Registers a GNU-ABI selector table. A typed record is interned at its first use. An
    /// untyped one cannot wait, because `sel_registerName` returns the first of a name.
    pub fn add_table(&mut self, table: &'static [SelectorRecord]) {
        for record in table {
            let is_filler = || record.key.load(Relaxed) == 0;
            // Where a string's address can look like a key, no record may be left holding one.
            if !TOP_BIT_IS_SPARE && !is_filler() {
                self.intern_record(record);
            }
            if record.types.is_none() && !is_filler() {
                self.of_record(record).0.canonical.get_or_init(|| record);
            }
        }
        if !table.is_empty() {
            self.0.tables.insert(table.as_ptr().addr(), table);
        }
    }

    pub(super) fn tables_if_more_than(&self, count: usize) -> Vec<&'static [SelectorRecord]> {
        let tables = &self.0.tables;
        if tables.len() > count { tables.values().copied().collect() } else { Vec::new() }
    }

    pub(super) fn new_record(&mut self, name: Name, types: Option<Text>) -> Sel {
        Sel(self.0.records.keep(SelectorRecord { key: name.key().into(), types }))
    }

    /// Whether a table's record, or one of the runtime's own, lies at `address`.
    pub fn has_record_at(&mut self, address: usize) -> bool {
        self.0.in_table(address) || self.0.records.holds(address)
    }
}

/// A copy of `string` that lasts as long as the process. Equal strings share one.
pub fn keep_text(string: Str) -> Text {
    Name::new(string).text()
}

impl Name {
    #[inline(always)]
    pub fn new(string: Str) -> Self {
        #[cold]
        fn copy(string: Str, name: Hashed) -> Name {
            Store::lock().intern(name, |store| {
                let bytes = store.bytes.keep_slice(string.as_c_str().to_bytes_with_nul());
                Text::new(CStr::from_bytes_with_nul(bytes).expect("it was a C string"))
            })
        }
        let name = Hashed::new(string);
        NAMES.get(name).map_or_else(|| copy(string, name), Self)
    }

    pub fn existing(string: Str) -> Option<Self> {
        NAMES.get(Hashed::new(string)).map(Self)
    }

    #[inline]
    pub fn key(self) -> usize {
        scatter(ptr::from_ref(self.0).expose_provenance()) >> KEY_SHIFT | INTERNED
    }

    /// # Safety
    /// `key` came from `key`.
    #[inline]
    pub(super) unsafe fn from_key(key: usize) -> Self {
        let address = (key << KEY_SHIFT).wrapping_mul(GOLDEN_RATIO_INVERSE);
        let address = if TOP_BIT_IS_SPARE { address & !INTERNED } else { address };
        // SAFETY: this undoes `key`, and entries are immortal.
        Self(unsafe { &*(address as *const Entry) })
    }

    pub fn text(self) -> Text {
        self.0.text
    }

    /// Whether a method of this name bears on its class's flags.
    #[inline(always)]
    pub(super) fn is_special(self) -> bool {
        KNOWN.0[..=Known::TrivialAllocInit as usize].as_ptr_range().contains(&ptr::from_ref(self.0))
    }

    /// The name's one canonical record.
    #[inline]
    pub fn selector(self) -> Sel {
        #[cold]
        fn create(name: Name) -> Sel {
            let mut names = Names::lock();
            Sel(name.0.canonical.get_or_init(|| names.new_record(name, None).0))
        }
        self.existing_selector().unwrap_or_else(|| create(self))
    }

    #[inline]
    pub fn existing_selector(self) -> Option<Sel> {
        self.0.canonical.get().map(Sel)
    }
}

impl Sel {
    /// What the cache is probed with. Until the record is interned, it matches nothing.
    #[inline]
    pub fn key(self) -> usize {
        self.0.key.load(Acquire)
    }

    #[inline]
    fn interned(self) -> Option<Name> {
        let key = self.key();
        // SAFETY: only interning stores a word with the top bit set.
        (key & INTERNED != 0).then(|| unsafe { Name::from_key(key) })
    }

    #[inline]
    pub fn name(self) -> Name {
        #[cold]
        fn intern(selector: Sel) -> Name {
            let mut names = Names::lock();
            if !names.0.in_table(selector.address()) {
                drop(names);
                if let Some(name) = selector.intern_from_debugger() {
                    return name;
                }
                Sel::refuse(selector.address());
            }
            names.of_record(selector.0)
        }
        self.interned().unwrap_or_else(|| intern(self))
    }

    /// Stops the program, for an address that was used as a selector and is none.
    #[cold]
    pub fn refuse(address: usize) -> ! {
        let usual = "a selector comes from @selector or sel_registerName";
        let cause = crate::abi::unlinked::cause(address, usual);
        fatal!("the selector at {address:#x} was never registered: {cause}")
    }

    /// lldb compiles an expression's selectors into memory of its own, registers none of them,
    /// and frees them afterwards. Such a record lies in no image, and its name beside it.
    fn intern_from_debugger(self) -> Option<Name> {
        const NEARBY: usize = 1 << 20;
        let is_plausible = self.key().abs_diff(self.address()) < NEARBY;
        (is_plausible && image::containing(self.address()).is_none()).then(|| {
            let name = Name::new(self.text());
            self.0.key.store(name.key(), Release);
            name
        })
    }

    /// The name of a compiler's record, without interning it.
    pub fn text(self) -> Text {
        let key = self.key();
        // SAFETY: the word is a key, or else still the compiler's string.
        unsafe {
            match key & INTERNED {
                0 => Text::from_ptr(key as _).expect("a selector has a name"),
                _ => Name::from_key(key).text(),
            }
        }
    }

    pub fn types(self) -> Option<Text> {
        self.0.types
    }

    pub fn address(self) -> usize {
        ptr::from_ref(self.0).expose_provenance()
    }
}

by_address!(Name);
by_address!(Sel);

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.text().fmt(out)
    }
}
