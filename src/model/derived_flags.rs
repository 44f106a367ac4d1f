//! The flags that say which messages the runtime may skip. They follow every edit.

use super::dialect::Dialect;
use super::registry::ClassData;
use super::{Class, Known, Method, Registry, flag::*};
use crate::abi::{CountPlace, Imp, Rules, native};
use std::sync::atomic::Ordering::Release;

pub(super) struct Derived {
    pub flags: usize,
    pub structors: [usize; 2],
}

impl Registry {
    /// `data` is that of `class`, which may not have its record yet.
    pub(super) fn derive_flags(&self, class: Class, data: &ClassData) -> Derived {
        let inherited = class.superclass().map(|superclass| superclass.flags() & DERIVED);
        let mut derived = match inherited {
            Some(flags) if !data.has_special_methods => Derived { flags, structors: [0; 2] },
            _ => Survey { registry: self, class, data }.derive_flags(inherited),
        };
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
            class.replace_flags(DERIVED, derived.flags);
        }
    }
}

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

    /// Whether the method is the runtime's own, or comes from a class that has the marker.
    fn is_plain(&self, side: usize, known: Known, marker: (usize, Known)) -> Option<bool> {
        self.class.ancestry().find_map(|owner| {
            let method = self.own(owner, side, known)?;
            let rules = owner.abi().rules();
            let is_marked = rules.is_none_or(|rules| rules.class.honours_fast_path_markers)
                && self.own(owner, marker.0, marker.1).is_some();
            Some(method.is_built_in() || is_marked)
        })
    }

    fn derive_flags(&self, inherited: Option<usize>) -> Derived {
        use Known::*;
        let (counting, allocating) = ((INSTANCE, ArcCompliant), (CLASS, TrivialAllocInit));
        let plain_counting = [Retain, Release, Autorelease]
            .into_iter()
            .all(|known| self.is_plain(INSTANCE, known, counting) != Some(false));
        let plain_alloc = self.is_plain(CLASS, Alloc, allocating) == Some(true)
            && self.is_plain(CLASS, AllocWithZone, allocating) != Some(false);
        let plain_init = self.is_plain(INSTANCE, Init, allocating) == Some(true);
        let structors = [CxxConstruct, CxxDestruct].map(|known| {
            self.own(self.class, INSTANCE, known).and_then(Method::imp).map_or(0, Imp::address)
        });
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
        Derived { flags, structors }
    }

    /// Where a root's instances keep their count. It is settled before any of them exists.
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
