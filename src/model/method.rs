//! Methods, and the search for one.
//!
//! A record's key is its name's, with the record's origin in the low bits.

use super::cache::Cached;
use super::realize::root_rules;
use super::world::{Half, Tables};
use super::{Class, Name, Names, Sel, World};
use crate::abi::{Imp, MethodRecord, Methods, SelectorRecord};
use crate::sys::options::Switch;
use crate::sys::push_sparingly;
use crate::sys::text::Text;
use std::ptr;
use std::sync::atomic::Ordering::*;

const ORIGIN_BITS: usize = 3;
/// The key is unchanged, so the record serves as the typed selector of its method.
const TYPED: usize = 0;
const UNTYPED: usize = 1;
pub(super) const ADDED: usize = 2;
/// Still as the runtime defines it.
const BUILT_IN: usize = 3;

/// Lives as long as its class.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Method(pub(super) &'static MethodRecord);

by_address!(Method);

/// A method that no compiler emitted.
#[repr(C)]
pub(super) struct Added {
    pub record: MethodRecord,
    pub owner: Class,
}

#[inline]
fn key_of(record: &MethodRecord) -> usize {
    record.selector.key.load(Relaxed) & !ORIGIN_BITS
}

impl Method {
    pub fn name(self) -> Name {
        // SAFETY: every record is given a name's key.
        unsafe { Name::from_key(key_of(self.0)) }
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

    fn origin(self) -> usize {
        self.0.selector.key.load(Relaxed) & ORIGIN_BITS
    }

    fn added(self) -> Option<&'static Added> {
        // SAFETY: a record with that origin starts an `Added`, whose address was exposed.
        (self.origin() == ADDED).then(|| unsafe { &*(self.address() as *const Added) })
    }

    pub(super) fn is_built_in(self) -> bool {
        self.origin() == BUILT_IN
    }

    pub(super) fn own_typed_selector(self) -> Option<Sel> {
        (self.origin() == TYPED).then_some(Sel(&self.0.selector))
    }

    /// The selector that the method's ABI expects: canonical for Apple's, else typed.
    pub fn selector(self) -> Sel {
        match self.added() {
            Some(added) if added.owner.own_rules().class.has_typed_selectors => {
                self.typed_selector()
            }
            _ => self.own_typed_selector().unwrap_or_else(|| self.name().selector()),
        }
    }

    pub fn typed_selector(self) -> Sel {
        (self.own_typed_selector())
            .unwrap_or_else(|| World::lock().typed_selector(self.name(), self.types()))
    }

    pub(super) fn store_imp(self, imp: Option<Imp>) {
        self.0.imp.store(imp.map_or(0, Imp::address), Release);
        if self.is_built_in() {
            self.0.selector.key.store(key_of(self.0) | UNTYPED, Relaxed);
        }
    }
}

/// A compiled list, sorted by key.
#[derive(Clone, Copy)]
pub(super) struct List {
    pub records: &'static [MethodRecord],
    /// A bit for each key, which spares the search of most small categories.
    filter: u64,
}

fn filter_bit(key: usize) -> u64 {
    1 << (key >> (usize::BITS - 8) & 63)
}

impl Half {
    #[inline]
    pub(super) fn find(&self, name: Name) -> Option<Method> {
        let key = name.key();
        let lists = self.lists.iter().rev().filter(|list| list.filter & filter_bit(key) != 0);
        let compiled = lists.map(|list| list.records).find_map(|list| {
            list.get(list.partition_point(|record| key_of(record) < key))
                .filter(|it| key_of(it) == key)
        });
        compiled.or_else(|| Some(&self.added.get(&key)?.get().record)).map(Method)
    }
}

impl World {
    /// Turns a compiler's list into records, which outrank those that `class` has so far.
    pub(super) fn take_methods(&mut self, tables: &mut Tables, class: Class, methods: Methods) {
        let rules = || {
            let root = || class.ancestry().last().unwrap_or(class);
            class.abi().rules().unwrap_or_else(|| root_rules(root()))
        };
        let origin = match methods {
            Methods::None => return,
            Methods::BuiltIn(_) => BUILT_IN,
            _ if rules().class.has_typed_selectors => TYPED,
            _ => UNTYPED,
        };
        let mut names = Names::lock();
        // SAFETY: a class is realized once and a category attached once, under the class lock,
        // and the loader has finished looking for `+load`.
        let list = unsafe {
            methods.take_over(|spec| {
                let name = names.of_spec(spec.selector);
                tables.has_special_methods |= name.is_special();
                let selector =
                    SelectorRecord { key: (name.key() | origin).into(), types: spec.types };
                MethodRecord { imp: spec.imp.into(), selector }
            })
        };
        drop(names);
        if list.is_empty() {
            return;
        }
        list.sort_unstable_by_key(key_of);
        let (list, half) = (&*list, &mut tables.halves[usize::from(class.is_meta())]);
        if Switch::PrintReplacedMethods.is_on() {
            for name in list.iter().map(|record| Method(record).name()) {
                if half.find(name).is_some() {
                    log_if!(
                        PrintReplacedMethods,
                        "a category replaces {}[{class} {name}]",
                        class.sign()
                    );
                }
            }
        }
        let filter = list.iter().fold(0, |filter, record| filter | filter_bit(key_of(record)));
        push_sparingly(&mut half.lists, List { records: list, filter });
        self.lists.insert(list.as_ptr().addr(), (list, class));
        self.typed.note_list(list);
    }

    pub fn own_method(&mut self, class: Class, name: Name) -> Option<Method> {
        self.half_mut(class).find(name)
    }

    /// The method that `class` has or inherits, with the class that has it.
    pub fn method(&mut self, class: Class, name: Name) -> Option<(Method, Class)> {
        self.realize(class);
        class.ancestry().find_map(|owner| Some((self.half(owner).find(name)?, owner)))
    }

    /// Like `method`, but takes the word of a superclass's cache.
    pub fn implementation(&mut self, class: Class, name: Name) -> Option<Imp> {
        self.realize(class);
        for owner in class.ancestry() {
            match owner.cached(name.key()) {
                Cached::Found(imp) => return Imp::from_address(imp),
                Cached::Absent => return None,
                Cached::Unknown => {}
            }
            if let Some(method) = self.half(owner).find(name) {
                return method.imp();
            }
        }
        None
    }

    /// The class's own methods. Of two with one name, the one that a send finds comes first.
    pub fn methods(&mut self, class: Class) -> Vec<Method> {
        let half = self.half_mut(class);
        let added = half.added.values().map(|added| &added.get().record);
        half.lists.iter().rev().flat_map(|list| list.records).chain(added).map(Method).collect()
    }

    fn list_around(&self, address: usize) -> Option<Class> {
        let (start, &(list, owner)) = self.lists.range(..=address).next_back()?;
        (address < start + size_of_val(list)).then_some(owner)
    }

    pub(super) fn owner(&self, method: Method) -> Class {
        (method.added().map(|added| added.owner))
            .or_else(|| self.list_around(method.address()))
            .unwrap_or_else(|| fatal!("{:#x} is not a method of any class", method.address()))
    }

    /// Whether `address` is a selector, without reading it.
    pub fn has_selector_at(&self, address: usize) -> bool {
        self.list_around(address).is_some() || Names::lock().has_record_at(address)
    }
}
