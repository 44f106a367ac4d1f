//! The neutral description of what an image defines.

use super::native::NativeMethod;
use super::{Abi, ClassWords, Imp, MethodRecord, ProtocolWords, RawClass, SelectorRecord};
use crate::sys::text::Text;
use std::sync::atomic::{AtomicI32, AtomicUsize};

/// A compiler's list, not read until it is needed.
pub struct Lazy<T> {
    source: usize,
    read: Option<unsafe fn(usize) -> T>,
}

impl<T> Clone for Lazy<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Lazy<T> {}

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self { source: 0, read: None }
    }
}

/// A compiler's structure that reads as a `T`.
pub(super) trait Source<T>: 'static {
    fn read(&'static self) -> T;
}

impl<T: Default> Lazy<T> {
    pub(super) fn new<S: Source<T>>(source: Option<&'static S>) -> Self {
        unsafe fn read<T, S: Source<T>>(source: usize) -> T {
            // SAFETY: `new` pairs this function with the address of a `&'static S`.
            unsafe { &*(source as *const S) }.read()
        }
        source.map_or(Self::default(), |source| Self {
            source: std::ptr::from_ref(source).expose_provenance(),
            read: Some(read::<T, S>),
        })
    }

    #[inline]
    pub fn read(self) -> T {
        // SAFETY: see `new`.
        self.read.map(|read| unsafe { read(self.source) }).unwrap_or_default()
    }

    pub fn is_absent(self) -> bool {
        self.read.is_none()
    }
}

/// How a compiler refers to a selector.
#[derive(Clone, Copy)]
pub enum SelectorSpec {
    Named(Text),
    Record(&'static SelectorRecord),
}

pub struct MethodSpec {
    pub selector: SelectorSpec,
    pub types: Option<Text>,
    pub imp: usize,
}

/// A list of methods, whose storage the runtime takes over for its own records.
#[derive(Clone, Copy, Default)]
pub enum Methods {
    #[default]
    None,
    /// The address and count of `{name, types, imp}` entries.
    Named(usize, usize),
    /// The address and count of `{imp, selector, extended types}` entries.
    Selected(usize, usize),
    /// In groups, which classes share.
    BuiltIn(&'static [&'static [NativeMethod]]),
}

impl Methods {
    fn len(self) -> usize {
        match self {
            Self::None => 0,
            Self::Named(_, count) | Self::Selected(_, count) => count,
            Self::BuiltIn(groups) => groups.iter().map(|group| group.len()).sum(),
        }
    }

    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// # Safety
    /// `index` is in range, and the entry has not been taken over.
    #[inline(always)]
    unsafe fn entry(self, index: usize) -> MethodSpec {
        #[inline(never)]
        fn built_in(groups: &[&[NativeMethod]], index: usize) -> MethodSpec {
            groups.iter().copied().flatten().nth(index).expect("it is in range").spec()
        }
        // SAFETY: the caller's promise; only this folder makes the first two kinds.
        unsafe {
            match self {
                Self::Named(entries, _) => {
                    #[repr(C)]
                    struct Entry(Text, Option<Text>, usize);
                    let Entry(name, types, imp) = (entries as *const Entry).add(index).read();
                    MethodSpec { selector: SelectorSpec::Named(name), types, imp }
                }
                Self::Selected(entries, _) => {
                    #[repr(C)]
                    struct Entry(usize, &'static SelectorRecord, usize);
                    let Entry(imp, record, _) = (entries as *const Entry).add(index).read();
                    MethodSpec { selector: SelectorSpec::Record(record), types: record.types, imp }
                }
                Self::BuiltIn(groups) => built_in(groups, index),
                Self::None => unreachable!(),
            }
        }
    }

    /// # Safety
    /// `take_over` has not been called for this list.
    #[inline]
    pub unsafe fn find(self, mut wanted: impl FnMut(SelectorSpec) -> bool) -> Option<Imp> {
        // SAFETY: the caller's promise.
        let mut entries = (0..self.len()).map(|index| unsafe { self.entry(index) });
        Imp::from_address(entries.find(|entry| wanted(entry.selector))?.imp)
    }

    /// Rewrites the entries in place, so that a compiled method costs no memory.
    ///
    /// # Safety
    /// Called at most once for a list, while nothing else reads it.
    #[inline]
    pub unsafe fn take_over(
        self,
        mut convert: impl FnMut(MethodSpec) -> MethodRecord,
    ) -> &'static mut [MethodRecord] {
        let count = self.len();
        // SAFETY: the caller's promise. An entry is as large as a record, lies in writable data,
        // and is read before it is overwritten.
        unsafe {
            let records: *mut MethodRecord = match self {
                Self::Named(entries, _) | Self::Selected(entries, _) => entries as *mut _,
                _ => Box::leak(Box::<[MethodRecord]>::new_uninit_slice(count)).as_mut_ptr().cast(),
            };
            for index in 0..count {
                records.add(index).write(convert(self.entry(index)));
            }
            std::slice::from_raw_parts_mut(records, count)
        }
    }
}

#[derive(Clone, Copy)]
pub struct PropertySpec {
    pub name: Text,
    pub attributes: Text,
}

/// What a class, a metaclass or one side of a category brings.
#[derive(Clone, Copy, Default)]
pub struct Members {
    pub methods: Methods,
    pub protocols: Lazy<Vec<RawProtocol>>,
    pub properties: Lazy<Vec<PropertySpec>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Ownership {
    Unknown,
    Strong,
    Weak,
    Unretained,
}

pub struct IvarSpec {
    pub name: Text,
    pub types: Text,
    /// The variable that compiled code reads, which may be read-only.
    pub offset: &'static AtomicI32,
    /// GNUstep's first ABI has a second one.
    pub offset_copy: Option<&'static AtomicI32>,
    pub size: usize,
    pub alignment: usize,
    pub ownership: Ownership,
}

/// Where a class's own ivars lie.
#[derive(Clone, Copy)]
pub enum Extent {
    /// The offsets are final.
    Fixed { size: usize },
    /// The offsets are right unless the superclass has grown past `start`.
    Sliding { start: usize, size: usize },
    /// The offsets count from the end of the superclass. Unless `sizes_are_exact`, each ivar's
    /// size and alignment come from its type encoding, which may understate them.
    Relative { added: usize, sizes_are_exact: bool },
}

#[derive(Clone, Copy)]
pub enum Superclass {
    Root,
    Named(Text),
    At(&'static ClassWords),
    /// Weakly linked, and not there.
    Missing,
}

pub struct ClassSpec {
    pub version: i32,
    pub extent: Extent,
    pub ivars: Lazy<Vec<IvarSpec>>,
    /// Apple's strings of strong and of weak words.
    pub ivar_layouts: [Option<Text>; 2],
    pub members: Members,
}

#[derive(Clone, Copy)]
pub struct CategorySpec {
    pub name: Text,
    /// Never `Root`.
    pub class: Superclass,
    pub instance: Members,
    pub meta: Members,
    /// For `_objc_load_callback`.
    pub address: usize,
}

#[derive(Clone, Copy)]
pub struct DescriptionSpec {
    pub selector: SelectorSpec,
    pub types: Option<Text>,
    pub extended_types: Option<Text>,
}

/// Where a protocol's lists for one kind of member lie in a `ProtocolSpec`.
pub fn member_kind(required: bool, instance: bool) -> usize {
    usize::from(!required) * 2 + usize::from(!instance)
}

#[derive(Default)]
pub struct ProtocolSpec {
    pub methods: [Vec<DescriptionSpec>; 4],
    pub properties: [Vec<PropertySpec>; 4],
}

/// One image's copy of a protocol.
#[derive(Clone, Copy)]
pub struct RawProtocol {
    pub words: &'static ProtocolWords,
    pub adopted: Lazy<Vec<RawProtocol>>,
    pub members: Lazy<ProtocolSpec>,
}

/// A module or an image.
pub struct Unit {
    pub abi: Abi,
    /// Records that the unit's code uses as selectors. Some may be all zero.
    pub selectors: &'static [SelectorRecord],
    /// Words that hold a name, and must come to hold its selector.
    pub selector_references: &'static [AtomicUsize],
    pub classes: Vec<(RawClass, Superclass)>,
    /// Words that hold a class, to be cleared if it is dropped.
    pub class_references: &'static [AtomicUsize],
    pub aliases: Vec<(Text, &'static ClassWords)>,
    pub categories: Vec<CategorySpec>,
    pub protocols: Vec<RawProtocol>,
    /// Words that must come to hold the canonical copy of their protocol.
    pub protocol_references: Vec<(&'static AtomicUsize, RawProtocol)>,
    /// The isa words of static objects, by the name of their class.
    pub statics: Vec<(Text, &'static [&'static AtomicUsize])>,
    /// `protocols` lacks those that a class or a category merely adopts.
    pub omits_adopted_protocols: bool,
    /// String literals are said to be of class `NXConstantString`, even when they are a
    /// Foundation's.
    pub misnames_string_class: bool,
    /// The code may read the offsets of other images' ivars from variables that nothing sets.
    pub has_unset_ivar_offsets: bool,
}

impl Unit {
    pub(super) fn new(abi: Abi) -> Self {
        Self {
            abi,
            selectors: &[],
            selector_references: &[],
            classes: Vec::new(),
            class_references: &[],
            aliases: Vec::new(),
            categories: Vec::new(),
            protocols: Vec::new(),
            protocol_references: Vec::new(),
            statics: Vec::new(),
            omits_adopted_protocols: false,
            misnames_string_class: false,
            has_unset_ivar_offsets: false,
        }
    }
}
