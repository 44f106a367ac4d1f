//! Works out the flags that say which messages the runtime may skip, and where a count lives.
//!
//! They follow from a class's methods and its superclass's flags, and are worked out again after
//! every edit that could change them.

use super::dialect::Dialect;
use super::registry::ClassData;
use super::{Class, Known, Method, Registry, flag::*, packed_isa};
use crate::abi::{CountPlace, Imp, Rules, native};
use std::sync::atomic::{AtomicUsize, Ordering::*};

/// The messages that the runtime may skip if a class leaves counting to it.
pub const COUNTING_MESSAGES: [Known; 3] = [Known::Retain, Known::Release, Known::Autorelease];

/// The runtime's methods for those messages in a Foundation's root classes, or zeros.
static FOUNDATION_IMPS: [AtomicUsize; 3] = [const { AtomicUsize::new(0) }; 3];

pub(super) struct Derived {
    pub flags: usize,
    pub metaclass_flags: usize,
    pub structors: [usize; 2],
}

impl Registry {
    /// `data` is that of `class`, which may not have its record yet.
    pub(super) fn derive_flags(&self, class: Class, data: &ClassData) -> Derived {
        let inherited = class.superclass().map(|superclass| superclass.flags() & DERIVED);
        let mut derived = match inherited {
            Some(flags) if !data.has_special_methods => {
                Derived { flags, metaclass_flags: inherited_by_metaclass(class), structors: [0; 2] }
            }
            _ => Survey { registry: self, class, data }.derive_flags(inherited),
        };
        if class.existing_record().is_some_and(|record| record.metaclass != class.isa()) {
            // The other metaclass may have its own `+alloc`, or gain one at any time.
            derived.flags &= !PLAIN_ALLOC;
        }
        if class.has(BLOCK) {
            derived.flags = PLAIN_COUNTING | HEADER;
        } else if class.has(ZOMBIE) {
            derived.flags = PACKS;
        }
        derived
    }

    pub(super) fn refresh_flags(&mut self, class: Class) {
        for class in self.subtree(class) {
            let derived = self.derive_flags(class, self.data(class));
            for (word, imp) in class.record().structors.iter().zip(derived.structors) {
                word.store(imp, Release);
            }
            packed_isa::note_new_flags(class.flags(), derived.flags);
            class.replace_flags(DERIVED, derived.flags);
            class.metaclass().replace_flags(DERIVED, derived.metaclass_flags);
        }
    }

    /// Changes the isa of a class, and returns the old one. Realizing records the first.
    pub fn replace_metaclass(&mut self, class: Class, metaclass: Class) -> Class {
        self.realize(class);
        let old = class.isa();
        class.0.isa.store(metaclass.address(), Release);
        self.refresh_flags(class);
        old
    }

    /// Replaces a Foundation root's methods for `COUNTING_MESSAGES`, so that the runtime counts its
    /// instances from now on. It does nothing unless the root's methods are still `own`.
    pub fn count_for(&mut self, root: Class, own: [Imp; 3], ours: [Imp; 3]) {
        let methods = COUNTING_MESSAGES.map(|known| self.own_method(root, known.name()));
        if methods.map(|method| method?.imp()) != own.map(Some) {
            return;
        }
        // Our methods call the Foundation's until the flag is set, so no release goes unseen after.
        for (method, imp) in methods.into_iter().flatten().zip(ours) {
            self.set_implementation(method, Some(imp));
        }
        FOUNDATION_IMPS.iter().zip(ours).for_each(|(word, imp)| word.store(imp.address(), Relaxed));
        root.set(FOUNDATION_COUNT);
        self.refresh_flags(root);
    }

    /// What a program finds for a structor that the runtime runs itself.
    pub const HIDDEN_STRUCTOR: Imp = Imp::of(leave_as_it_is as *const ());

    /// Makes `.cxx_construct` and `.cxx_destruct` do nothing when they are sent to an instance of
    /// the class. The runtime keeps the real ones.
    pub fn hide_structors(&mut self, class: Class) {
        for class in class.ancestry() {
            for known in [Known::CxxConstruct, Known::CxxDestruct] {
                let method = self.own_method(class, known.name());
                method.map(|method| self.set_implementation(method, Some(Self::HIDDEN_STRUCTOR)));
            }
        }
    }
}

#[inline(never)]
extern "C" fn leave_as_it_is(object: usize) -> usize {
    object
}

fn inherited_by_metaclass(class: Class) -> usize {
    class.superclass().map_or(0, |superclass| superclass.metaclass().flags() & CLASS_COUNTS)
}

/// Looks at the methods that bear on one class's flags.
struct Survey<'a> {
    registry: &'a Registry,
    class: Class,
    data: &'a ClassData,
}

const INSTANCE: usize = 0;
const CLASS: usize = 1;

impl Survey<'_> {
    fn own(&self, owner: Class, side: usize, known: Known) -> Option<Method> {
        let data = if owner == self.class { self.data } else { self.registry.data(owner) };
        self.registry.special_method(data, side, known)
    }

    /// Whether the method that the class has or inherits is the runtime's own, or comes from a class
    /// whose `marker` method says that it may be skipped. `None` means that there is no method.
    fn is_plain(&self, side: usize, known: Known, marker: (usize, Known)) -> Option<bool> {
        self.class.ancestry().find_map(|owner| {
            let method = self.own(owner, side, known)?;
            let rules = owner.abi().rules();
            let is_marked = rules.is_none_or(|rules| rules.class.honours_fast_path_markers)
                && self.own(owner, marker.0, marker.1).is_some();
            let is_ours =
                |word: &AtomicUsize| method.imp() == Imp::from_address(word.load(Relaxed));
            Some(method.is_built_in() || is_marked || FOUNDATION_IMPS.iter().any(is_ours))
        })
    }

    fn derive_flags(&self, inherited: Option<usize>) -> Derived {
        use Known::*;
        let (counting, allocating) = ((INSTANCE, ArcCompliant), (CLASS, TrivialAllocInit));
        // A class that defines none of a flag's methods has its superclass's flag.
        let unless_defined = |flag: usize, side, names: &[Known]| {
            let defines_none = names.iter().all(|&name| self.own(self.class, side, name).is_none());
            inherited.filter(|_| defines_none).map(|flags| flags & flag != 0)
        };
        let plain_counting = unless_defined(PLAIN_COUNTING, INSTANCE, &COUNTING_MESSAGES)
            .unwrap_or_else(|| {
                COUNTING_MESSAGES
                    .iter()
                    .all(|&known| self.is_plain(INSTANCE, known, counting) != Some(false))
            });
        let plain_alloc = unless_defined(PLAIN_ALLOC, CLASS, &[Alloc, AllocWithZone])
            .unwrap_or_else(|| {
                self.is_plain(CLASS, Alloc, allocating) == Some(true)
                    && self.is_plain(CLASS, AllocWithZone, allocating) != Some(false)
            });
        let plain_init = unless_defined(PLAIN_INIT, INSTANCE, &[Init])
            .unwrap_or_else(|| self.is_plain(INSTANCE, Init, allocating) == Some(true));
        let structors = [(CxxConstruct, 0), (CxxDestruct, 1)].map(|(known, index)| {
            let imp = self.own(self.class, INSTANCE, known).and_then(Method::imp);
            match self.class.existing_record().filter(|_| imp == Some(Registry::HIDDEN_STRUCTOR)) {
                Some(record) => record.structors[index].load(Relaxed),
                None => imp.map_or(0, Imp::address),
            }
        });
        let is_overridden =
            |known| self.own(self.class, CLASS, known).is_some_and(|it| !it.is_built_in());
        let is_sent = || {
            root_rules(self.class.ancestry().last().unwrap_or(self.class))
                .class
                .sends_counting_to_classes
        };
        let counts_class = COUNTING_MESSAGES.into_iter().any(is_overridden) && is_sent();
        let metaclass_flags =
            inherited_by_metaclass(self.class) | if counts_class { CLASS_COUNTS } else { 0 };
        let mut flags = inherited
            .map_or_else(|| self.storage(), |flags| flags & (CONSTRUCTS | DESTRUCTS | STORAGE));
        for (holds, flag) in [
            (plain_counting, PLAIN_COUNTING),
            (plain_alloc, PLAIN_ALLOC),
            (plain_init, PLAIN_INIT),
            (structors[0] != 0, CONSTRUCTS),
            (structors[1] != 0, DESTRUCTS),
        ] {
            flags |= if holds { flag } else { 0 };
        }
        Derived { flags, metaclass_flags, structors }
    }

    /// Where a root's instances keep their count. It is fixed before any of them exists.
    fn storage(&self) -> usize {
        let root = self.class;
        if root.is_realized() && !root.has(UNFINISHED) {
            return root.flags() & STORAGE;
        }
        let has = |known| self.own(root, INSTANCE, known).is_some();
        match root_rules(root).class.count_place {
            CountPlace::Isa => PACKS,
            CountPlace::OwnMethods => 0,
            CountPlace::Header if has(Known::Retain) && !has(Known::ArcCompliant) => {
                HEADER | OWN_MEMORY
            }
            CountPlace::Header => HEADER,
        }
    }
}

/// The rules of a root class, which may not have been realized yet.
pub(super) fn root_rules(root: Class) -> &'static Rules {
    let first_use = || native::root_rules(root.raw(), || Dialect::of_caller().rules());
    root.existing_record().map_or_else(first_use, |record| record.rules)
}
