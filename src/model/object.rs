//! A reference to an object, and the classes of tagged pointers.

use super::packed_isa::{self, PACKED};
use super::{Class, dialect, flag};
use crate::sys::layout::{ISA_MASK, TAG_MASK};
use crate::sys::options::Switch;
use std::ffi::c_void;
use std::fmt;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicUsize, Ordering::*};

/// A tagged pointer, or an object that whoever supplied it keeps alive while it is used.
#[derive(Clone, Copy, PartialEq)]
#[repr(transparent)]
pub struct Object(NonNull<c_void>);

// SAFETY: the runtime reaches an object's words only through atomics.
unsafe impl Send for Object {}

/// C's `id`.
pub type Id = Option<Object>;

#[unsafe(export_name = "runtime_tagged_classes")]
static TAGGED_CLASSES: [AtomicUsize; TAG_MASK + 1] = [const { AtomicUsize::new(0) }; TAG_MASK + 1];

/// Fails if the tag is out of range or taken.
pub fn register_tag(class: Class, tag: usize) -> bool {
    const COMPILER_STRINGS: usize = 4;
    let is_allowed = tag == COMPILER_STRINGS || !Switch::DisableTaggedPointers.is_on();
    (1..=TAG_MASK).contains(&tag)
        && is_allowed
        && TAGGED_CLASSES[tag].compare_exchange(0, class.address(), Release, Relaxed).is_ok()
}

#[inline]
pub fn address_of(object: Id) -> usize {
    object.map_or(0, Object::address)
}

impl Object {
    /// # Safety
    /// `address` is zero, a tagged pointer or a live object.
    #[inline]
    pub unsafe fn at(address: usize) -> Id {
        NonNull::new(address as *mut c_void).map(Self)
    }

    #[inline]
    pub fn address(self) -> usize {
        self.0.as_ptr().expose_provenance()
    }

    #[inline]
    pub fn is_tagged(self) -> bool {
        self.address() & TAG_MASK != 0
    }

    /// # Safety
    /// The object's memory has an aligned word at `offset`.
    #[inline]
    pub unsafe fn word(self, offset: isize) -> &'static AtomicUsize {
        // SAFETY: the caller's promise.
        unsafe { &*(self.address().wrapping_add_signed(offset) as *const AtomicUsize) }
    }

    /// A tagged pointer has none.
    #[inline]
    pub fn isa(self) -> Option<&'static AtomicUsize> {
        // SAFETY: every object in memory starts with one.
        (!self.is_tagged()).then(|| unsafe { self.word(0) })
    }

    /// The class that a send searches, unless the isa is null or the tag unregistered.
    #[inline]
    pub fn try_class(self) -> Option<Class> {
        let word = self.isa().unwrap_or_else(|| &TAGGED_CLASSES[self.address() & TAG_MASK]);
        // SAFETY: both kinds of word hold a class or nothing.
        unsafe { Class::from_word(word.load(Acquire)) }
    }

    #[inline]
    pub fn class(self) -> Class {
        #[cold]
        fn refuse(object: Object) -> ! {
            fatal!("the object at {:#x} has no class", object.address())
        }
        self.try_class().unwrap_or_else(|| refuse(self))
    }

    /// The object as a class, if it is one.
    #[inline(always)]
    pub fn as_class(self) -> Option<Class> {
        // SAFETY: an instance of a metaclass is a class.
        self.try_class()?.is_meta().then(|| unsafe { Class::from_word(self.address()) })?
    }

    /// The class that the program knows the object by.
    #[inline]
    pub fn visible_class(self) -> Option<Class> {
        let class = self.try_class()?;
        if class.has(flag::HIDDEN) { class.superclass() } else { Some(class) }
    }

    /// Gives the object another class, and returns the old class word. That may be rubbish:
    /// gnustep-base makes objects of uninitialized memory this way.
    #[inline(always)]
    pub fn replace_class(self, class: Option<Class>) -> usize {
        // The old word is not examined unless the new class could go with a packed one.
        let cannot_pack = |class: Class| {
            class.has(flag::FOUNDATION_COUNT)
                || class.flags() & (flag::INITIALIZED | flag::PACKS) == flag::INITIALIZED
                    && !class.abi().is_made_at_run_time()
        };
        if class.is_none_or(cannot_pack) || !dialect::may_have_packed_isa() {
            return self.replace_raw_isa(class.map_or(0, Class::address));
        }
        self.replace_any_isa(class)
    }

    #[inline(never)]
    fn replace_any_isa(self, class: Option<Class>) -> usize {
        let word = class.map_or(0, Class::address);
        // Rubbish could look packed, but comes only with a Foundation's own classes.
        let packing = class.filter(|class| {
            class.all_flags() & flag::PACKS != 0 || class.root().abi().is_made_at_run_time()
        });
        let Some((class, isa)) =
            packing.zip(self.isa()).filter(|(_, isa)| isa.load(Relaxed) & PACKED != 0)
        else {
            return self.replace_raw_isa(word);
        };
        let word = word | packed_isa::bits_for(class.flags());
        let replace = |isa| Some(isa & !(ISA_MASK | packed_isa::PLAIN) | word);
        let (Ok(old) | Err(old)) = isa.fetch_update(Release, Relaxed, replace);
        old & ISA_MASK
    }

    /// Stores any word, and reads neither class.
    #[inline]
    pub fn replace_raw_isa(self, word: usize) -> usize {
        #[cold]
        #[inline(never)]
        fn of_tagged(object: Object) -> usize {
            object.try_class().map_or(0, Class::address)
        }
        let Some(isa) = self.isa() else { return of_tagged(self) };
        let old = isa.load(Relaxed);
        isa.store(word, Release);
        old & ISA_MASK
    }
}

impl From<Class> for Object {
    #[inline]
    fn from(class: Class) -> Self {
        Self(NonNull::from(class.0).cast())
    }
}

/// As messages name an object: `instance 0x... of Person`.
impl fmt::Display for Object {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "instance {:#x} of {}", self.address(), self.class())
    }
}
