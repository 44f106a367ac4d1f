//! The flags that say which messages the runtime may skip. They follow every edit.

use super::realize::root_rules;
use super::world::Tables;
use super::{Class, Known, Method, World, flag::*};
use crate::abi::{CountPlace, Imp};
use std::sync::atomic::Ordering::Release;

pub(super) struct Traits {
    pub flags: usize,
    pub structors: [usize; 2],
}

impl World {
    /// `tables` are those of `class`, which may not have its record yet.
    pub(super) fn traits(&self, class: Class, tables: &Tables) -> Traits {
        let inherited = class.superclass().map(|superclass| superclass.flags() & DERIVED);
        let mut traits = match inherited {
            Some(flags) if !tables.has_special_methods => Traits { flags, structors: [0; 2] },
            _ => Survey { world: self, class, tables }.traits(inherited),
        };
        if class.has(BLOCK) {
            traits.flags = PLAIN_COUNTING | HEADER;
        } else if class.has(ZOMBIE) {
            traits.flags = PACKS;
        }
        traits
    }

    pub(super) fn refresh_traits(&mut self, class: Class) {
        for class in self.family_tree(class) {
            let traits = self.traits(class, self.tables(class));
            for (word, imp) in class.record().structors.iter().zip(traits.structors) {
                word.store(imp, Release);
            }
            class.replace_flags(DERIVED, traits.flags);
        }
    }
}

struct Survey<'a> {
    world: &'a World,
    class: Class,
    tables: &'a Tables,
}

const INSTANCE: usize = 0;
const META_HALF: usize = 1;

impl Survey<'_> {
    fn own(&self, owner: Class, half: usize, known: Known) -> Option<Method> {
        let tables = if owner == self.class { self.tables } else { self.world.tables(owner) };
        tables.has_special_methods.then(|| tables.halves[half].find(known.name()))?
    }

    /// Whether the method is the runtime's own, or comes from a class that has the marker.
    fn is_plain(&self, half: usize, known: Known, marker: (usize, Known)) -> Option<bool> {
        self.class.ancestry().find_map(|owner| {
            let method = self.own(owner, half, known)?;
            let rules = owner.abi().rules();
            let is_marked = rules.is_none_or(|rules| rules.class.honours_fast_path_markers)
                && self.own(owner, marker.0, marker.1).is_some();
            Some(method.is_built_in() || is_marked)
        })
    }

    fn traits(&self, inherited: Option<usize>) -> Traits {
        use Known::*;
        let (counting, allocating) = ((INSTANCE, ArcCompliant), (META_HALF, TrivialAllocInit));
        let plain_counting = [Retain, Release, Autorelease]
            .into_iter()
            .all(|known| self.is_plain(INSTANCE, known, counting) != Some(false));
        let plain_alloc = self.is_plain(META_HALF, Alloc, allocating) == Some(true)
            && self.is_plain(META_HALF, AllocWithZone, allocating) != Some(false);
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
        Traits { flags, structors }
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
