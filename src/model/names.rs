//! Finding classes by name. Readers take no lock, unless another thread is disposing of a class
//! at that very moment.

use super::address_cache::AddressCache;
use super::built_in;
use super::class::{Class, flag};
use super::name_map::{self, Disturbed, NameMap};
use super::registry::Registry;
use super::selector::keep_text;
use crate::abi::ClassWords;
use crate::sys::lock::{Locked, Rank};
use crate::sys::map::{self, Map};
use crate::sys::name_table::{self, Hashed, NameTable, Named};
use crate::sys::text::{Str, Text};
use std::sync::atomic::Ordering::*;

impl Named for ClassWords {
    #[inline]
    fn name(&self) -> Text {
        // SAFETY: only classes from images are entered in the table, and they are never freed.
        Class(unsafe { &*std::ptr::from_ref(self) }).name()
    }
}

/// The classes that images brought.
static COMPILED: NameTable<ClassWords> = NameTable::new();
/// Classes made at run time, and aliases. A value is a class with the two bits below.
static OTHERS: NameMap = NameMap::new();
/// The name is taken, but finds nothing until its class is registered.
const IS_PENDING: usize = 1;
const IS_ALIAS: usize = 2;

/// Code for GCC's ABI looks a class up by name each time that it uses it. Going by the address
/// of the string spares it the hashing and the comparison.
static BY_NAME_ADDRESS: AddressCache = AddressCache::new();

struct Writers {
    compiled: name_table::Writer<ClassWords>,
    others: name_map::Writer,
    aliases: Map<Class, Vec<std::ffi::CString>>,
}

static WRITERS: Locked<Writers> = Locked::new(
    Rank::ClassNames,
    Writers {
        compiled: name_table::Writer::new(&COMPILED),
        others: name_map::Writer::new(&OTHERS),
        aliases: map::new(),
    },
);

#[inline]
fn class_in(value: usize) -> Option<Class> {
    // SAFETY: `OTHERS` holds classes, and the isa mask removes the two bits.
    unsafe { Class::from_word(value) }
}

impl Writers {
    /// The class in `OTHERS` that has taken the name, even if it is not yet registered.
    fn other(&self, name: Hashed) -> Option<Class> {
        class_in(OTHERS.has_been_used().then(|| self.others.value(name))??.load(Relaxed))
    }

    fn holder(&self, name: Hashed) -> Option<Class> {
        COMPILED.get(name).map(Class).or_else(|| self.other(name))
    }
}

#[inline]
pub fn compiled(name: Str) -> Option<Class> {
    COMPILED.get(Hashed::new(name)).map(Class)
}

#[inline]
fn other(name: Hashed) -> Option<Class> {
    #[inline(never)]
    fn search(name: Hashed) -> Option<Class> {
        let value = OTHERS.get(name).unwrap_or_else(|Disturbed| under_lock(name));
        class_in(value.filter(|value| value & IS_PENDING == 0)?)
    }
    #[cold]
    fn under_lock(name: Hashed) -> Option<usize> {
        Some(WRITERS.lock().others.value(name)?.load(Relaxed))
    }
    OTHERS.has_been_used().then(|| search(name))?
}

#[inline(always)]
fn defined_as(name: Hashed) -> Option<Class> {
    COMPILED.get(name).map(Class).or_else(|| other(name))
}

/// A class that the program has defined, in an image or at run time, or an alias.
#[inline(always)]
pub fn defined(name: Str) -> Option<Class> {
    defined_as(Hashed::new(name))
}

#[inline(never)]
pub fn find(name: Str) -> Option<Class> {
    let hashed = Hashed::new(name);
    defined_as(hashed).or_else(|| built_in::may_have_name(hashed).then(|| built_in::find(name))?)
}

/// For a GNU-ABI image's superclasses and categories, which never mean Apple's built-in classes.
pub fn find_for_gnu(name: Str) -> Option<Class> {
    let hashed = Hashed::new(name);
    let built_in = || built_in::for_gnu().find(|class| class.name() == name);
    defined_as(hashed).or_else(|| built_in::may_have_name(hashed).then(built_in)?)
}

/// The class that `remember_constant` was given for this very string.
#[inline]
pub fn find_by_constant(name: Str) -> Option<Class> {
    // SAFETY: the cache holds classes from images.
    Some(Class(unsafe { &*(BY_NAME_ADDRESS.get(name.as_ptr().addr())? as *const ClassWords) }))
}

/// `name` never changes and stays mapped, and `class` is the compiled class that it names.
pub fn remember_constant(name: Str, class: Class) {
    BY_NAME_ADDRESS.insert(name.as_ptr().addr(), class.address());
}

/// Fails if the name is taken, or if memory runs out.
fn take(name: Str, value: usize) -> bool {
    let hashed = Hashed::new(name);
    if built_in::may_have_name(hashed) && built_in::find(name).is_some() {
        return false;
    }
    let mut writers = WRITERS.lock();
    writers.holder(hashed).is_none() && writers.others.insert(hashed, value).is_some()
}

/// Keeps a name for a class that is not yet registered. Fails as `take` does.
pub(super) fn reserve(class: Class) -> bool {
    take(class.name(), class.address() | IS_PENDING)
}

/// Lets a class that has just been registered be found by its name and its aliases.
pub(super) fn publish(class: Class) {
    let writers = WRITERS.lock();
    let aliases = writers.aliases.get(&class).into_iter().flatten().map(|alias| Str::new(alias));
    for name in std::iter::once(class.name()).chain(aliases) {
        if let Some(value) = writers.others.value(Hashed::new(name)) {
            value.store(value.load(Relaxed) & !IS_PENDING, Release);
        }
    }
}

/// Returns true if `name` now belongs to `class`.
pub fn add_alias(name: Str, class: Class) -> bool {
    // The class lock keeps the class from being registered between the test and the insertion.
    let _registry = class.has(flag::UNFINISHED).then(Registry::lock);
    let pending = if class.has(flag::UNFINISHED) { IS_PENDING } else { 0 };
    let is_new = take(name, class.address() | IS_ALIAS | pending);
    if is_new {
        WRITERS.lock().aliases.entry(class).or_default().push(name.as_c_str().into());
    }
    is_new || find(name) == Some(class)
}

/// Frees the name and the aliases of a class that is being disposed of.
pub(super) fn remove(class: Class) {
    let mut writers = WRITERS.lock();
    let aliases = writers.aliases.remove(&class).unwrap_or_default();
    for name in std::iter::once(class.name()).chain(aliases.iter().map(|alias| Str::new(alias))) {
        let name = Hashed::new(name);
        if writers.other(name) == Some(class) {
            writers.others.remove(name);
        }
    }
}

/// Enters a compiled class under its name. If that is taken, returns the class that has it.
fn enter(class: Class) -> Result<(), Class> {
    let (name, mut writers) = (Hashed::new(class.name()), WRITERS.lock());
    match writers.holder(name) {
        Some(first) => Err(first),
        None => {
            writers.compiled.insert(name, class.0);
            Ok(())
        }
    }
}

impl Registry {
    /// Enters a linked class from an image. If its name is taken, returns the class that has it.
    pub fn add_compiled(&mut self, class: Class) -> Result<(), Class> {
        self.compiled.push(class);
        if class.is_nameless() { Ok(()) } else { enter(class) }
    }

    /// Names a class whose image gave it no name, unless another caller already has.
    pub fn give_name(&mut self, class: Class, name: Str) {
        let record = self.realize(class);
        if class.is_nameless() {
            record.given_name.store(keep_text(name).as_ptr().cast_mut(), Release);
            if let Err(first) = enter(record.class) {
                log!("the lazily named class {class} has the name of {:#x}", first.address());
            }
        }
    }

    /// Makes a compiled class's name find it, in place of the class that had the name first.
    pub fn rebind_name(&mut self, class: Class) {
        let (name, mut writers) = (Hashed::new(class.name()), WRITERS.lock());
        writers.compiled.insert_or_replace(name, class.0);
        writers.others.remove(name);
        drop(writers);
        BY_NAME_ADDRESS.clear();
    }

    /// Every class that its own name finds.
    pub fn named_classes(&self) -> Vec<Class> {
        let is_named = |class: &Class| find(class.name()) == Some(*class);
        let mut classes: Vec<_> =
            built_in::visible().chain(self.compiled.iter().copied()).filter(is_named).collect();
        let writers = WRITERS.lock();
        let made = writers.others.values().filter(|value| value & (IS_PENDING | IS_ALIAS) == 0);
        classes.extend(made.filter_map(class_in));
        classes
    }
}
