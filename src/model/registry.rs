//! The class lock, and everything that it guards.
//!
//! A search and the fill that follows it hold the lock together, as do an edit and its
//! invalidation. So a fill can never put back what an edit has removed. The files that come after
//! this one in mod.rs each add the operations of one topic to `Registry`.

use super::cache::Cache;
use super::class::{Class, Record};
use super::members::{Ivar, MemberList, Property, PropertyRecord};
use super::method::{Method, MethodTable};
use super::protocol::{AdoptedProtocols, ProtocolTable};
use super::selector::Known;
use super::typed_index::TypedIndex;
use crate::abi::{CategorySpec, Members, MethodRecord};
use crate::sys::arena::Arena;
use crate::sys::lock::{Guard, Locked, Rank};
use crate::sys::map::{self, Map, SmallMap};
use crate::sys::stable::Stable;
use crate::sys::text::Text;
use std::cell::UnsafeCell;
use std::collections::BTreeMap;

/// All that the runtime knows of classes and protocols. To borrow it is to hold the class lock.
pub struct Registry {
    /// The linked classes of images, in order of arrival.
    pub(super) compiled: Vec<Class>,
    /// Storage for the records of compiled classes.
    pub(super) records: Arena<RealizedClass>,
    /// Every record can be reached from here. A leak checker cannot follow a state word.
    pub(super) realized_roots: Vec<&'static Record>,
    /// The categories of classes that are not yet realized.
    pub(super) early_categories: Map<Class, Vec<CategorySpec>>,
    /// Each compiled method list with its class, by address.
    pub(super) method_lists: BTreeMap<usize, (&'static [MethodRecord], Class)>,
    /// For each key, the addresses of the classes whose caches may have a value for it. It is
    /// built only for a program that often edits a class with many subclasses.
    pub(super) cached_in: Option<Map<usize, SmallMap<()>>>,
    /// How many such edits there were before that.
    pub(super) wide_edits: usize,
    pub(super) protocols: ProtocolTable,
    pub(super) typed: TypedIndex,
}

static REGISTRY: Locked<Registry> = Locked::new(
    Rank::Classes,
    Registry {
        compiled: Vec::new(),
        records: Arena::new(),
        realized_roots: Vec::new(),
        early_categories: map::new(),
        method_lists: BTreeMap::new(),
        cached_in: None,
        wide_edits: 0,
        protocols: ProtocolTable::new(),
        typed: TypedIndex::new(),
    },
);

/// What realizing adds to a class. Every `Record` is the start of one of these.
#[repr(C)]
pub(super) struct RealizedClass {
    pub record: Record,
    pub data: UnsafeCell<ClassData>,
}

// SAFETY: `data` is reached only through the `Registry`, and so under the class lock.
unsafe impl Sync for RealizedClass {}

/// The parts of a realized class and its metaclass that only the lock's holder may use.
#[derive(Default)]
pub(super) struct ClassData {
    /// The class's, then the metaclass's.
    pub sides: [Side; 2],
    /// The realized subclasses, and the copies that `objc_duplicateClass` made.
    pub children: Vec<&'static Record>,
    /// Where this class is among its parent's children, or among the roots.
    pub position: usize,
    /// For a copy that `objc_duplicateClass` made, the class whose metaclass it uses.
    pub original: Option<Class>,
    /// Where the last ivar ends, before any padding.
    pub data_end: usize,
    /// Whether the class has a method that bears on its derived flags.
    pub has_special_methods: bool,
    /// Whether the class and its metaclass may use what their superclasses have cached.
    pub may_share_caches: bool,
    /// What categories declare for the class and for the metaclass, oldest first.
    pub categories: Vec<[Members; 2]>,
    pub reflection: Option<Box<Reflection>>,
}

/// What a class has for its instances, and its metaclass has for the class.
#[derive(Default)]
pub(super) struct Side {
    pub methods: MethodTable,
    pub cache: Cache,
    /// The ancestor whose cache table this class uses in place of one of its own.
    pub borrows_from: Option<Class>,
    /// Whether a subclass has ever borrowed this class's cache table.
    pub has_lent: bool,
    /// Whether the cache has ever fallen back to the superclass's.
    pub has_fallen_back: bool,
}

/// What only introspection needs. Each part is read from the image when it is first asked for.
#[derive(Default)]
pub(super) struct Reflection {
    pub ivars: Option<MemberList<Ivar>>,
    pub ivar_layouts: Option<[Option<Text>; 2]>,
    pub protocols: Option<AdoptedProtocols>,
    /// The class's, then the metaclass's.
    pub properties: [Option<MemberList<Property>>; 2],
    pub property_storage: Vec<Stable<PropertyRecord>>,
}

impl Class {
    /// The class's index in an array that has an entry for a class and one for its metaclass.
    #[inline]
    pub(super) fn side_index(self) -> usize {
        usize::from(self.is_meta())
    }

    #[inline]
    fn data(self) -> *mut ClassData {
        let record = self.existing_record().expect("the class is realized");
        let realized = std::ptr::from_ref(record).expose_provenance() as *const RealizedClass;
        // SAFETY: a record starts a `RealizedClass`, whose address realizing exposed.
        unsafe { (*realized).data.get() }
    }
}

/// The accessors take a class that is realized.
impl Registry {
    pub fn lock() -> Guard<Self> {
        REGISTRY.lock()
    }

    #[inline]
    pub(super) fn data(&self, class: Class) -> &ClassData {
        // SAFETY: the borrow of the only `Registry` excludes every `&mut` to any class's data.
        unsafe { &*class.data() }
    }

    #[inline]
    pub(super) fn data_mut(&mut self, class: Class) -> &mut ClassData {
        // SAFETY: the borrow of the only `Registry` excludes every other reference to it.
        unsafe { &mut *class.data() }
    }

    #[inline]
    pub(super) fn side(&self, class: Class) -> &Side {
        &self.data(class).sides[class.side_index()]
    }

    #[inline]
    pub(super) fn side_mut(&mut self, class: Class) -> &mut Side {
        &mut self.data_mut(class).sides[class.side_index()]
    }

    /// One of the methods that bear on a class's flags, if the class with this data has it itself.
    pub(super) fn special_method(
        &self,
        data: &ClassData,
        side: usize,
        known: Known,
    ) -> Option<Method> {
        let data = data.original.filter(|_| side == 1).map_or(data, |class| self.data(class));
        data.has_special_methods.then(|| data.sides[side].methods.find(known.name()))?
    }
}
