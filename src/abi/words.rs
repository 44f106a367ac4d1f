//! The records that stay where the compiler put them, in the shape that every ABI is given.

use super::{Abi, ClassSpec, apple};
use crate::sys::layout::{CLASS_CACHE, CLASS_SUPERCLASS, SELECTOR_TYPES};
use crate::sys::text::Text;
use crate::sys::word::WideWord;
use std::ffi::c_void;
use std::mem::offset_of;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicPtr, AtomicUsize, Ordering::*};

/// The address of a method's code.
#[derive(Clone, Copy, PartialEq)]
#[repr(transparent)]
pub struct Imp(pub NonNull<c_void>);

// SAFETY: code is not data.
unsafe impl Send for Imp {}
// SAFETY: as above.
unsafe impl Sync for Imp {}

impl Imp {
    pub const fn of(function: *const ()) -> Self {
        Self(NonNull::new(function.cast_mut().cast()).expect("a function has an address"))
    }

    #[inline]
    pub fn from_address(address: usize) -> Option<Self> {
        NonNull::new(address as *mut c_void).map(Self)
    }

    #[inline]
    pub fn address(self) -> usize {
        self.0.as_ptr().expose_provenance()
    }

    /// # Safety
    /// `F` is a function pointer type that the code may be called through.
    #[inline]
    pub unsafe fn cast<F>(self) -> F {
        crate::sys::lock::assert_none_held();
        // SAFETY: the caller's promise.
        unsafe { std::mem::transmute_copy(&self) }
    }
}

/// What a `SEL` points to. `key` starts as the address of the name.
#[repr(C)]
pub struct SelectorRecord {
    pub key: AtomicUsize,
    pub types: Option<Text>,
}

/// What a `Method` points to. The IMP is first because gnustep-base takes a slot for a method.
#[repr(C)]
pub struct MethodRecord {
    pub imp: AtomicUsize,
    pub selector: SelectorRecord,
}

/// The start of a protocol in every ABI.
#[repr(C)]
pub struct ProtocolWords {
    pub isa: AtomicUsize,
    pub name: Text,
}

/// The start of a class in every ABI. The last two words are the runtime's.
#[repr(C)]
pub struct ClassWords {
    pub isa: AtomicUsize,
    pub superclass: AtomicUsize,
    pub cache: AtomicPtr<()>,
    /// Zero until the class is registered.
    pub state: WideWord,
}

const _: () = assert!(
    offset_of!(ClassWords, superclass) == CLASS_SUPERCLASS
        && offset_of!(ClassWords, cache) == CLASS_CACHE
        && offset_of!(SelectorRecord, types) == SELECTOR_TYPES
);

/// The start of a class in every ABI but Apple's. `Body` is three words.
#[repr(C)]
pub struct GnuClass<Body> {
    pub words: ClassWords,
    pub(super) info: AtomicUsize,
    pub(super) body: Body,
    /// The name is moved here, because the cache takes the word that the compiler put it in.
    pub(super) name: AtomicUsize,
    /// The version is moved here, because the state takes its word.
    pub(super) spare: AtomicUsize,
}

/// A class with the ABI that says what follows its first words.
#[derive(Clone, Copy)]
pub struct RawClass {
    words: &'static ClassWords,
    abi: Abi,
}

impl RawClass {
    /// # Safety
    /// `words` starts a class or metaclass of that ABI.
    #[inline]
    pub unsafe fn new(words: &'static ClassWords, abi: Abi) -> Self {
        Self { words, abi }
    }

    pub fn words(self) -> &'static ClassWords {
        self.words
    }

    pub fn abi(self) -> Abi {
        self.abi
    }

    /// # Safety
    /// `T` is a layout of this class's ABI.
    #[inline]
    pub(super) unsafe fn view<T>(self) -> &'static T {
        // SAFETY: the caller's promise.
        unsafe { &*(std::ptr::from_ref(self.words).expose_provenance() as *const T) }
    }

    #[inline]
    fn gnu(self) -> Option<&'static GnuClass<[AtomicUsize; 3]>> {
        // SAFETY: every other ABI's class starts so.
        (self.abi != Abi::APPLE).then(|| unsafe { self.view() })
    }

    /// Only for a class, not for a metaclass.
    pub fn metaclass(self) -> Self {
        // SAFETY: every ABI emits a class's isa as a pointer to its metaclass.
        Self { words: unsafe { &*(self.words.isa.load(Relaxed) as *const _) }, abi: self.abi }
    }

    /// Moves a compiled class's name and version out of the words that become its cache and its
    /// state. Symbol interposition can put a class in two images' lists, so this may be repeated.
    pub(super) fn vacate(self) -> Self {
        if self.gnu().is_some_and(|class| class.name.load(Relaxed) != 0) {
            return self;
        }
        let name = self.words.cache.load(Relaxed).expose_provenance();
        for class in [self, self.metaclass()] {
            if let Some(class) = class.gnu() {
                class.name.store(name, Relaxed);
                class.spare.store(class.words.state.take_compilers_value(), Relaxed);
            }
        }
        self
    }

    pub fn name(self) -> Text {
        self.try_name().unwrap_or(Text::new(c""))
    }

    /// Only Apple's ABI lets a class have no name.
    #[inline]
    pub fn try_name(self) -> Option<Text> {
        match self.gnu() {
            // SAFETY: a name was stored before the class left this folder.
            Some(class) => unsafe { Text::from_ptr(class.name.load(Relaxed) as _) },
            None => apple::class_name(self),
        }
    }

    /// Tells GNUstep 2.2's direct class methods that they need not ask for `+initialize`.
    pub fn mark_initialized(self) {
        if let Some(class) = self.gnu().filter(|_| self.abi != Abi::GCC) {
            class.info.fetch_or(0x100, Release);
        }
    }

    /// Reads the class, or its metaclass. Their superclass is known only before linking.
    pub fn describe(self) -> ClassSpec {
        (self.abi.definition().describe)(self)
    }
}
