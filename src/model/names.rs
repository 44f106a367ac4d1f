//! Finding classes by name. A class from an image is found with no lock.

use super::{Class, World, built_in, flag};
use crate::abi::ClassWords;
use crate::sys::lock::{Locked, Rank};
use crate::sys::map::{self, Map};
use crate::sys::name_table::{Hashed, NameTable, Named, Writer};
use crate::sys::text::{Str, Text};
use std::sync::atomic::{AtomicBool, Ordering::*};

impl Named for ClassWords {
    #[inline]
    fn name(&self) -> Text {
        // SAFETY: only immortal classes are entered in the table.
        Class(unsafe { &*std::ptr::from_ref(self) }).name()
    }
}

static COMPILED: NameTable<ClassWords> = NameTable::new();

struct Changeable {
    writer: Writer<ClassWords>,
    /// Classes made at run time, and aliases.
    others: Map<Box<[u8]>, Class>,
    aliases: Map<Class, Vec<Box<[u8]>>>,
}

static CHANGEABLE: Locked<Changeable> = Locked::new(
    Rank::ClassNames,
    Changeable { writer: Writer::new(&COMPILED), others: map::new(), aliases: map::new() },
);
static HAS_OTHERS: AtomicBool = AtomicBool::new(false);

#[inline]
pub fn compiled(name: Str) -> Option<Class> {
    COMPILED.get(Hashed::new(name)).map(Class)
}

fn other(name: Str) -> Option<Class> {
    let is_finished = |class: &Class| !class.has(flag::UNFINISHED);
    HAS_OTHERS
        .load(Acquire)
        .then(|| CHANGEABLE.lock().others.get(name.bytes()).copied().filter(is_finished))?
}

#[inline]
pub fn find(name: Str) -> Option<Class> {
    compiled(name).or_else(|| other(name)).or_else(|| built_in::find(name))
}

/// For a GNU-ABI image's superclasses and categories, which never mean Apple's built-in classes.
pub fn find_for_gnu(name: Str) -> Option<Class> {
    compiled(name)
        .or_else(|| other(name))
        .or_else(|| built_in::for_gnu().find(|it| it.name() == name))
}

/// Gives a name to a class made at run time, or a second one to any. Fails if it is taken.
pub(super) fn reserve(name: Str, class: Class) -> bool {
    if built_in::find(name).is_some() {
        return false;
    }
    let mut names = CHANGEABLE.lock();
    HAS_OTHERS.store(true, Release);
    compiled(name).is_none() && names.others.try_insert(name.bytes().into(), class).is_ok()
}

/// True if `name` now finds `class`.
pub fn add_alias(name: Str, class: Class) -> bool {
    let is_new = reserve(name, class);
    if is_new {
        CHANGEABLE.lock().aliases.entry(class).or_default().push(name.bytes().into());
    }
    is_new || find(name) == Some(class)
}

pub(super) fn remove(class: Class) {
    let mut names = CHANGEABLE.lock();
    if names.others.get(class.name().bytes()) == Some(&class) {
        names.others.remove(class.name().bytes());
    }
    for alias in names.aliases.remove(&class).into_iter().flatten() {
        names.others.remove(&alias);
    }
}

impl World {
    /// Enters a linked class from an image. If its name is taken, returns the class that has it.
    pub fn add_compiled(&mut self, class: Class) -> Result<(), Class> {
        self.compiled.push(class);
        let name = Hashed::new(class.name());
        let mut names = CHANGEABLE.lock();
        let made = || (!names.others.is_empty()).then(|| names.others.get(class.name().bytes()))?;
        match COMPILED.get(name).map(Class).or_else(|| made().copied()) {
            Some(first) => Err(first),
            None => {
                names.writer.insert(name, class.0);
                Ok(())
            }
        }
    }

    /// Every class that its own name finds.
    pub fn named_classes(&self) -> Vec<Class> {
        let is_named = |class: &Class| find(class.name()) == Some(*class);
        let mut classes: Vec<_> =
            built_in::visible().chain(self.compiled.iter().copied()).filter(is_named).collect();
        let names = CHANGEABLE.lock();
        let made = names.others.iter().filter(|(name, class)| ***name == *class.name().bytes());
        classes.extend(made.map(|(_, &class)| class).filter(|class| !class.has(flag::UNFINISHED)));
        classes
    }
}
