//! A class, and what can be read of it with no lock and without realizing it.
//!
//! A class's state word holds its flags and its ABI in the low bits. Above them it holds the
//! address of the runtime's record, once the class is realized. A class and its metaclass share
//! one record.

use super::cache::{self, Cached, Encoded};
use super::selector::Sel;
use crate::abi::{Abi, ClassWords, Imp, RawClass, Rules};
use crate::sys::layout::ISA_MASK;
use crate::sys::text::Text;
use crate::sys::word;
use std::ffi::c_char;
use std::fmt;
use std::ptr;
use std::sync::atomic::{AtomicI32, AtomicPtr, AtomicUsize, Ordering::*};

/// The cache of every class that has cached nothing yet: a header and one bucket.
#[unsafe(export_name = "_objc_empty_cache")]
pub(super) static EMPTY_CACHE: [u128; 2] = [0; 2];

/// What older compilers put in the state word. Its alignment leaves the ABI's bits zero, so the
/// class reads as unregistered.
#[unsafe(export_name = "_objc_empty_vtable")]
static EMPTY_VTABLE: u64 = 0;

pub mod flag {
    pub const META: usize = 1 << 3;
    /// The isa and superclass words hold classes.
    pub const LINKED: usize = 1 << 4;
    pub const INITIALIZED: usize = 1 << 5;
    /// The class is allocated, and not yet registered.
    pub const UNFINISHED: usize = 1 << 6;
    /// The class holds one object's own methods.
    pub const HIDDEN: usize = 1 << 7;
    /// Instances are not counted, and may have no header.
    pub const IMMORTAL: usize = 1 << 8;
    pub const BLOCK: usize = 1 << 9;
    pub const ZOMBIE: usize = 1 << 10;

    /// The runtime may count without sending `-retain`, `-release` or `-autorelease`.
    pub const PLAIN_COUNTING: usize = 1 << 11;
    /// The runtime may allocate without sending `+alloc`, or skip `-init`.
    pub const PLAIN_ALLOC: usize = 1 << 12;
    pub const PLAIN_INIT: usize = 1 << 13;
    /// This class or an ancestor has a `.cxx_construct`, or a `.cxx_destruct`.
    pub const CONSTRUCTS: usize = 1 << 14;
    pub const DESTRUCTS: usize = 1 << 15;
    /// The runtime allocates instances with the count word before them.
    pub const HEADER: usize = 1 << 16;
    /// The root counts for itself, so it may allocate without a header too.
    pub const OWN_MEMORY: usize = 1 << 17;
    /// An instance's count may share its isa.
    pub const PACKS: usize = 1 << 18;
    /// A Foundation allocates instances, and the runtime knows where it keeps their count.
    pub const FOUNDATION_COUNT: usize = 1 << 19;
    /// On a metaclass, which has no use for `OWN_MEMORY`: the class overrides `+retain`,
    /// `+release` or `+autorelease`, and must be sent them.
    pub const CLASS_COUNTS: usize = OWN_MEMORY;

    /// The flags that are fixed for a root before it has instances.
    pub const STORAGE: usize = HEADER | OWN_MEMORY | PACKS | FOUNDATION_COUNT;
    /// The flags that follow from the methods and the root.
    pub const DERIVED: usize = (1 << super::FLAG_BITS) - PLAIN_COUNTING;
}

const ABI_BITS: usize = 7;
/// The ABI and the flags take this many bits. The record's alignment makes room for the last four.
const FLAG_BITS: u32 = 20;
const RECORD_SHIFT: u32 = FLAG_BITS - align_of::<Record>().ilog2();
const _: () = assert!(word::ADDRESS_BITS + RECORD_SHIFT <= u64::BITS);

/// A class or a metaclass. Callers have promised not to use one that has been disposed of.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Class(pub &'static ClassWords);

by_address!(Class);

/// What any thread may read of a realized class and its metaclass.
#[repr(align(16))]
pub(super) struct Record {
    /// The class, not the metaclass.
    pub class: Class,
    /// What the class's isa was at first. A program may change that with `object_setClass`.
    pub metaclass: Class,
    pub root: AtomicUsize,
    /// Read only from a root's record.
    pub rules: &'static Rules,
    /// The size of an instance of the class, then of the metaclass.
    pub sizes: [AtomicUsize; 2],
    pub alignment: AtomicUsize,
    /// The class's, then the metaclass's.
    pub versions: [AtomicI32; 2],
    /// The class's own `.cxx_construct` and `.cxx_destruct`.
    pub structors: [AtomicUsize; 2],
    /// Null, unless the image gave the class no name and a hook has supplied one.
    pub given_name: AtomicPtr<c_char>,
}

impl Class {
    /// Takes charge of the runtime's words in a class and its metaclass.
    pub fn adopt(raw: RawClass) -> Self {
        for (class, kind) in [(raw, 0), (raw.metaclass(), flag::META)] {
            let class = Self(class.words());
            if !Self::can_lie_at(class.address()) {
                fatal!("a class is at {:#x}, an address that an isa cannot hold", class.address());
            }
            class.use_empty_cache();
            class.0.state.start((raw.abi().number() | kind) as u64);
        }
        Self(raw.words())
    }

    pub(super) fn can_lie_at(address: usize) -> bool {
        address & !ISA_MASK == 0
    }

    pub(super) fn use_empty_cache(self) {
        self.0.cache.store(EMPTY_CACHE.as_ptr().cast_mut().cast(), Release);
    }

    /// # Safety
    /// Under the isa mask, `word` is zero or the address of a class.
    #[inline]
    pub unsafe fn from_word(word: usize) -> Option<Self> {
        // SAFETY: the caller's promise.
        unsafe { ((word & ISA_MASK) as *const ClassWords).as_ref() }.map(Self)
    }

    #[inline]
    pub fn address(self) -> usize {
        ptr::from_ref(self.0).expose_provenance()
    }

    #[inline]
    fn state(self) -> u64 {
        self.0.state.bits().load(Acquire)
    }

    /// The flags, among other bits that callers must mask away.
    #[inline]
    pub fn flags(self) -> usize {
        self.state() as usize
    }

    #[inline]
    pub fn has(self, flags: usize) -> bool {
        self.flags() & flags != 0
    }

    pub fn set(self, flags: usize) {
        self.0.state.bits().fetch_or(flags as u64, Release);
    }

    /// Publishes the record together with the flags, so no reader finds one without the other.
    pub(super) fn set_record(self, record: *const Record, flags: usize) {
        let record = (record.expose_provenance() as u64) << RECORD_SHIFT;
        self.0.state.bits().fetch_or(record | flags as u64, Release);
    }

    pub(super) fn replace_flags(self, mask: usize, flags: usize) {
        let replaced = |state| Some(state & !(mask as u64) | flags as u64);
        let _always_succeeds = self.0.state.bits().fetch_update(Release, Relaxed, replaced);
    }

    pub fn is_meta(self) -> bool {
        self.has(flag::META)
    }

    pub fn is_registered(self) -> bool {
        self.has(ABI_BITS)
    }

    #[inline]
    pub fn abi(self) -> Abi {
        Abi::from_number(self.flags() & ABI_BITS)
    }

    #[inline]
    pub fn raw(self) -> RawClass {
        if !self.is_registered() {
            self.refuse_unknown();
        }
        // SAFETY: `adopt` recorded the ABI.
        unsafe { RawClass::new(self.0, self.abi()) }
    }

    #[cold]
    fn refuse_unknown(self) -> ! {
        let cause = crate::abi::unlinked::cause(self.address(), "it is not a class");
        fatal!("the class at {:#x} was never registered: {cause}", self.address())
    }

    #[inline]
    pub fn name(self) -> Text {
        self.raw().try_name().or_else(|| self.given_name()).unwrap_or(Text::new(c""))
    }

    #[cold]
    fn given_name(self) -> Option<Text> {
        // SAFETY: the word is null, or holds a `Text`.
        unsafe { Text::from_ptr(self.existing_record()?.given_name.load(Acquire)) }
    }

    /// Whether the class has yet to be given a name, as Apple's ABI allows.
    #[inline]
    pub fn is_nameless(self) -> bool {
        self.raw().try_name().is_none() && self.given_name().is_none()
    }

    #[inline]
    pub fn superclass(self) -> Option<Self> {
        let word = if self.has(flag::LINKED) { self.0.superclass.load(Acquire) } else { 0 };
        // SAFETY: linking stored a class or null.
        unsafe { (word as *const ClassWords).as_ref() }.map(Self)
    }

    /// The metaclass that the class was made with, from which its subclasses' metaclasses inherit.
    pub fn metaclass(self) -> Self {
        let record = self.existing_record().filter(|_| !self.is_meta());
        record.map_or_else(|| self.isa(), |record| record.metaclass)
    }

    /// The metaclass that a message to the class searches now.
    #[inline]
    pub fn isa(self) -> Self {
        // SAFETY: compilers emit a class's isa, and linking stores a metaclass's.
        unsafe { Self::from_word(self.0.isa.load(Acquire)) }.unwrap_or(self)
    }

    /// The metaclass, unless this class is a duplicate, which uses that of its original.
    pub fn own_metaclass(self) -> Option<Self> {
        Some(self.metaclass()).filter(|it| it.existing_record().is_none_or(|it| it.class == self))
    }

    /// The class itself, then each superclass.
    #[inline]
    pub fn ancestry(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |class| class.superclass())
    }

    pub fn descends_from(self, ancestor: Self) -> bool {
        self.ancestry().any(|class| class == ancestor)
    }

    /// Points the class at its superclass, and the metaclass at its own and at the root's.
    pub fn link(self, superclass: Option<Self>) {
        self.0.superclass.store(superclass.map_or(0, Self::address), Release);
        if let Some(meta) = self.own_metaclass() {
            let above = superclass.map(Self::metaclass);
            meta.0.superclass.store(above.unwrap_or(self).address(), Release);
            meta.0.isa.store(above.map_or(meta, Self::isa).address(), Release);
            meta.set(flag::LINKED | flag::IMMORTAL);
        }
        self.set(flag::LINKED);
    }

    pub fn mark_initialized(self) {
        self.set(flag::INITIALIZED);
        self.own_metaclass().inspect(|metaclass| metaclass.set(flag::INITIALIZED));
        self.raw().mark_initialized();
    }

    #[inline]
    pub fn cached(self, key: usize) -> Cached {
        // SAFETY: every class that a caller can name has a cache word, as a send relies on.
        unsafe { cache::probe(&self.0.cache, key) }
    }

    /// Like `cached`, for a fast path. It tries only the bucket that is `steps` from the first.
    #[inline(always)]
    pub fn cached_in_bucket(self, selector: Sel, steps: usize) -> Encoded {
        // SAFETY: as for `cached`.
        unsafe { cache::probe_bucket(&self.0.cache, selector.key(), steps) }
    }

    #[inline]
    pub fn cached_imp(self, selector: Sel) -> Option<Imp> {
        let first = self.cached_in_bucket(selector, 0).decode().found();
        Imp::from_address(first.or_else(|| self.cached(selector.key()).found())?)
    }

    pub fn is_realized(self) -> bool {
        self.existing_record().is_some()
    }

    /// The flags and the record of a realized class, from one reading of the state word.
    #[inline(always)]
    pub(super) fn existing_state(self) -> Option<(usize, &'static Record)> {
        let state = self.state();
        Some((state as usize, Self::record_in(state)?))
    }

    #[inline]
    pub(super) fn existing_record(self) -> Option<&'static Record> {
        Self::record_in(self.state())
    }

    #[inline]
    fn record_in(state: u64) -> Option<&'static Record> {
        let record = (state as usize & ABI_BITS != 0).then(|| Self::record_address(state))?;
        // SAFETY: realizing stored the record, which lives as long as the class.
        unsafe { record.as_ref() }
    }

    #[inline(always)]
    fn record_address(state: u64) -> *const Record {
        (state >> FLAG_BITS << (FLAG_BITS - RECORD_SHIFT)) as usize as _
    }

    /// The class's own `.cxx_destruct` and its superclass, unless neither it nor an ancestor has
    /// a destructor. The class has an instance.
    #[inline(always)]
    pub fn step_of_destruction(self) -> Option<(Option<Imp>, Option<Self>)> {
        let state = Some(self.state()).filter(|&state| state as usize & flag::DESTRUCTS != 0)?;
        // SAFETY: only a class that is linked and realized has that flag.
        unsafe {
            let destructor = (*Self::record_address(state)).structors[1].load(Acquire);
            let superclass = self.0.superclass.load(Acquire) as *const ClassWords;
            Some((Imp::from_address(destructor), superclass.as_ref().map(Self)))
        }
    }

    /// `+` or `-`.
    pub fn sign(self) -> char {
        if self.is_meta() { '+' } else { '-' }
    }
}

impl fmt::Display for Class {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.name().fmt(out)
    }
}
