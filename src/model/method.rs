//! Methods, and the table of those that one class has itself.
//!
//! A compiled method's record takes the place of the compiler's entry. Its key is the key of the
//! method's name, with the record's origin in the low bits.

use super::class::Class;
use super::selector::{Name, Sel};
use crate::abi::{Imp, MethodRecord, SelectorRecord};
use crate::sys::map::Table;
use crate::sys::push_sparingly;
use crate::sys::stable::Stable;
use crate::sys::text::Text;
use std::ptr;
use std::sync::atomic::Ordering::*;

const ORIGIN_BITS: usize = 3;

#[derive(Clone, Copy)]
pub(super) enum Origin {
    /// Compiled for an ABI with typed selectors. Zero leaves the key unchanged, so the record
    /// serves as the method's selector.
    Typed = 0,
    Untyped = 1,
    /// Added at run time. The record starts an `AddedMethod`.
    Added = 2,
    /// Defined by the runtime, and not changed since.
    BuiltIn = 3,
}

impl Origin {
    #[inline]
    pub fn record(self, name: Name, types: Option<Text>, imp: usize) -> MethodRecord {
        let key = (name.key() | self as usize).into();
        MethodRecord { imp: imp.into(), selector: SelectorRecord { key, types } }
    }
}

/// A method, which lives as long as its class.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Method(pub(super) &'static MethodRecord);

by_address!(Method);

#[repr(C)]
struct AddedMethod {
    record: MethodRecord,
    owner: Class,
}

impl Method {
    #[inline]
    pub(super) fn key(self) -> usize {
        self.0.selector.key.load(Relaxed) & !ORIGIN_BITS
    }

    pub fn name(self) -> Name {
        // SAFETY: every record is given a name's key.
        unsafe { Name::from_key(self.key()) }
    }

    pub fn types(self) -> Option<Text> {
        self.0.selector.types
    }

    #[inline]
    pub fn imp(self) -> Option<Imp> {
        Imp::from_address(self.0.imp.load(Acquire))
    }

    pub fn address(self) -> usize {
        ptr::from_ref(self.0).expose_provenance()
    }

    /// # Safety
    /// `address` came from `address`, and the method's class still exists.
    #[inline]
    pub(super) unsafe fn at(address: usize) -> Self {
        // SAFETY: the caller's promise.
        Self(unsafe { &*(address as *const MethodRecord) })
    }

    fn has_origin(self, origin: Origin) -> bool {
        self.0.selector.key.load(Relaxed) & ORIGIN_BITS == origin as usize
    }

    /// The class of a method that was added at run time.
    pub(super) fn owner_if_added(self) -> Option<Class> {
        // SAFETY: a record with that origin starts an `AddedMethod`, whose address was exposed.
        let owner = || unsafe { (*(self.address() as *const AddedMethod)).owner };
        self.has_origin(Origin::Added).then(owner)
    }

    pub(super) fn is_built_in(self) -> bool {
        self.has_origin(Origin::BuiltIn)
    }

    pub(super) fn own_typed_selector(self) -> Option<Sel> {
        self.has_origin(Origin::Typed).then_some(Sel(&self.0.selector))
    }

    pub(super) fn store_imp(self, imp: Option<Imp>) {
        self.0.imp.store(imp.map_or(0, Imp::address), Release);
        if self.is_built_in() {
            self.0.selector.key.store(self.key() | Origin::Untyped as usize, Relaxed);
        }
    }
}

/// Methods that a class gained together.
enum Group {
    Compiled(&'static [MethodRecord]),
    Added(Stable<AddedMethod>),
}

/// The methods of one class or metaclass, with those of its categories.
#[derive(Default)]
pub(super) struct MethodTable {
    /// Oldest first.
    groups: Vec<Group>,
    /// The newest method of each name, which is the one that a send finds.
    by_name: Table<Method>,
}

/// A key is well mixed already, but its lowest bits and its highest never vary.
#[inline]
fn hash(key: usize) -> u64 {
    ((key >> 4) ^ (key << 1)) as u64
}

impl MethodTable {
    #[inline]
    pub fn find(&self, name: Name) -> Option<Method> {
        let key = Some(name.key()).filter(|_| !self.by_name.is_empty())?;
        self.by_name.find(hash(key), |method| method.key() == key).copied()
    }

    /// The number of different names.
    pub fn name_count(&self) -> usize {
        self.by_name.len()
    }

    pub fn has_compiled_methods(&self) -> bool {
        self.groups.iter().any(|group| matches!(group, Group::Compiled(_)))
    }

    /// The newest group comes first, and a compiled one is in its compiler's order.
    pub fn all(&self) -> Vec<Method> {
        let records = self.groups.iter().rev().flat_map(|group| match group {
            Group::Compiled(records) => *records,
            Group::Added(added) => std::slice::from_ref(&added.get().record),
        });
        records.map(Method).collect()
    }

    pub fn add_list(&mut self, records: &'static [MethodRecord]) {
        push_sparingly(&mut self.groups, Group::Compiled(records));
        self.index(records);
    }

    pub fn add(&mut self, owner: Class, name: Name, types: Option<Text>, imp: Imp) {
        let record = Origin::Added.record(name, types, imp.address());
        // SAFETY: the method is dropped only with its class.
        let added = unsafe { Stable::new(AddedMethod { record, owner }) };
        self.index(std::slice::from_ref(&added.get().record));
        self.groups.push(Group::Added(added));
    }

    #[inline(never)]
    fn index(&mut self, records: &'static [MethodRecord]) {
        let rehash = |method: &Method| hash(method.key());
        self.by_name.reserve(records.len(), rehash);
        for method in records.iter().rev().map(Method) {
            let key = method.key();
            self.by_name.entry(hash(key), |other| other.key() == key, rehash).insert(method);
        }
    }
}
