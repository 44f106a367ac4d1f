//! The class lock, and everything that it guards.
//!
//! Searching with filling, and editing with invalidating, all hold it, so a fill can never put
//! back what an edit has removed.

use super::cache::Cache;
use super::class::Record;
use super::invalidate::Watch;
use super::method::{Added, List};
use super::protocol::Protocols;
use super::typed::TypedIndex;
use super::{Class, Ivar, Name, Property, Protocol};
use crate::abi::{CategorySpec, Members, MethodRecord};
use crate::sys::lock::{Guard, Locked, Rank};
use crate::sys::map::{self, Map, Set};
use crate::sys::stable::Stable;
use crate::sys::text::Text;
use std::cell::UnsafeCell;
use std::collections::BTreeMap;

pub struct World {
    /// Linked classes from images, in order of arrival.
    pub(super) compiled: Vec<Class>,
    /// Every record hangs from here, where leak checkers can see it, as they cannot in a state word.
    pub(super) realized_roots: Vec<&'static Record>,
    /// The categories of classes that are not yet realized.
    pub(super) early_categories: Map<Class, Vec<CategorySpec>>,
    /// Each compiled method list with its class, by address.
    pub(super) lists: BTreeMap<usize, (&'static [MethodRecord], Class)>,
    /// Adding any other name to a class need not visit its heirs.
    pub(super) ever_cached: Set<Name>,
    pub(super) watches: Map<Name, Watch>,
    pub(super) protocols: Protocols,
    pub(super) typed: TypedIndex,
}

static WORLD: Locked<World> = Locked::new(
    Rank::Classes,
    World {
        compiled: Vec::new(),
        realized_roots: Vec::new(),
        early_categories: map::new(),
        lists: BTreeMap::new(),
        ever_cached: Set::with_hasher(map::HASHER),
        watches: map::new(),
        protocols: Protocols::new(),
        typed: TypedIndex::new(),
    },
);

/// A value that is reached only by showing the one `World`.
pub(super) struct Guarded<T>(UnsafeCell<T>);

// SAFETY: the class lock serializes every access.
unsafe impl<T: Send> Sync for Guarded<T> {}

impl<T> Guarded<T> {
    pub fn new(value: T) -> Self {
        Self(UnsafeCell::new(value))
    }
}

/// The changeable parts of a realized class and its metaclass.
#[derive(Default)]
pub(super) struct Tables {
    pub halves: [Half; 2],
    pub subclasses: Vec<&'static Record>,
    /// Where this class is among its superclass's subclasses, or among the roots.
    pub position: usize,
    /// Where the last ivar ends, before any padding.
    pub data_end: usize,
    pub has_special_methods: bool,
    /// What categories brought to each half, oldest first.
    pub categories: Vec<[Members; 2]>,
    pub details: Option<Box<Details>>,
}

#[derive(Default)]
pub(super) struct Half {
    pub cache: Cache,
    /// Oldest first.
    pub lists: Vec<List>,
    pub added: Map<usize, Stable<Added>>,
}

/// What only introspection needs, each read from the image when first asked for.
#[derive(Default, Clone)]
pub(super) struct Details {
    pub ivars: Option<Vec<Ivar>>,
    pub ivar_layouts: Option<[Option<Text>; 2]>,
    pub protocols: Option<Vec<Protocol>>,
    pub properties: [Option<Vec<Property>>; 2],
}

impl World {
    pub fn lock() -> Guard<Self> {
        WORLD.lock()
    }

    /// `class` is realized.
    #[inline]
    pub(super) fn tables(&self, class: Class) -> &Tables {
        let record = class.existing_record().expect("the class is realized");
        // SAFETY: the borrow of the only `World` excludes every `&mut` to any class's tables.
        unsafe { &*record.tables.0.get() }
    }

    #[inline]
    pub(super) fn tables_mut(&mut self, class: Class) -> &mut Tables {
        let record = self.realize(class);
        // SAFETY: the borrow of the only `World` excludes every other reference to them.
        unsafe { &mut *record.tables.0.get() }
    }

    #[inline]
    pub(super) fn half(&self, class: Class) -> &Half {
        &self.tables(class).halves[usize::from(class.is_meta())]
    }

    #[inline]
    pub(super) fn half_mut(&mut self, class: Class) -> &mut Half {
        &mut self.tables_mut(class).halves[usize::from(class.is_meta())]
    }

    pub(super) fn details(&mut self, class: Class) -> &mut Details {
        self.tables_mut(class).details.get_or_insert_default()
    }

    /// What the class and its categories declare for this half, newest first.
    pub(super) fn members(&mut self, class: Class) -> Vec<Members> {
        let categories = self.tables_mut(class).categories.iter().rev();
        let categories = categories.map(|halves| halves[usize::from(class.is_meta())]);
        categories.chain([class.raw().describe().members]).collect()
    }

    /// A realized class and its realized descendants, each after its superclass.
    pub(super) fn family_tree(&self, class: Class) -> Vec<Class> {
        let mut tree = vec![class];
        let mut next = 0;
        while let Some(&class) = tree.get(next) {
            tree.extend(self.tables(class).subclasses.iter().map(|record| record.class));
            next += 1;
        }
        tree
    }

    fn siblings(&mut self, class: Class) -> &mut Vec<&'static Record> {
        match class.superclass() {
            Some(superclass) => &mut self.tables_mut(superclass).subclasses,
            None => &mut self.realized_roots,
        }
    }

    pub(super) fn join_siblings(&mut self, class: Class) {
        let siblings = self.siblings(class);
        siblings.push(class.record());
        self.tables_mut(class).position = siblings.len() - 1;
    }

    pub(super) fn leave_siblings(&mut self, class: Class) {
        let position = self.tables(class).position;
        let siblings = self.siblings(class);
        siblings.swap_remove(position);
        if let Some(&moved) = siblings.get(position) {
            self.tables_mut(moved.class).position = position;
        }
    }
}
