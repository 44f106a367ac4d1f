//! Which cache table serves which class.
//!
//! - A class with no methods of its own *borrows* the table of its nearest ancestor that has
//!   some. Its cache word points to that very table, so its sends cost nothing more.
//! - Any other class has a table of its own. At first that holds copies of inherited entries
//!   too, because the first that a class needs are usually its busiest.
//! - Once it has had its share of copies, the table *falls back* to the superclass's. It then
//!   gains only the class's own methods, and other sends take a second probe.
//!
//! A class starts to do either only after its `+initialize` has ended, so no send gets past that
//! through a shared table.

use super::class::{Class, flag};
use super::method::Method;
use super::registry::{ClassData, Registry};
use super::selector::{Known, Name};
use crate::abi::Rules;
use std::sync::atomic::Ordering::*;

/// The direct subclasses of one class may hold about this many copies of inherited entries in all.
const COPIES_FOR_SIBLINGS: usize = 2048;

const RESOLVERS: [Known; 2] = [Known::ResolveClassMethod, Known::ResolveInstanceMethod];

#[inline(always)]
pub(super) fn is_resolver(name: Name) -> bool {
    name == RESOLVERS[0].name() || name == RESOLVERS[1].name()
}

impl Registry {
    /// Where a cached absence means that the class's resolver has declined, it holds for that
    /// class alone. So a class that has or inherits a resolver shares nothing. Nor does a
    /// duplicate, which is not its superclass's child in the tree.
    pub(super) fn may_share_caches(&self, class: Class, data: &ClassData, rules: &Rules) -> bool {
        let has_resolver = || {
            let find = |known: Known| data.sides.each_ref().map(|it| it.methods.find(known.name()));
            RESOLVERS.into_iter().flat_map(find).flatten().any(|method| !method.is_built_in())
        };
        data.original.is_none()
            && class.superclass().is_none_or(|superclass| self.data(superclass).may_share_caches)
            && !(rules.class.always_asks_resolvers && has_resolver())
    }

    /// The superclass, if the class may use what that has cached.
    #[inline(always)]
    fn sharing_superclass(&self, class: Class) -> Option<Class> {
        class.superclass().filter(|superclass| {
            self.data(class).may_share_caches
                && superclass.has(flag::INITIALIZED)
                && superclass.is_meta() == class.is_meta()
        })
    }

    /// The class whose table `class` uses, which is itself unless it can borrow one.
    pub(super) fn table_owner(&mut self, class: Class) -> Class {
        let mut owner = class;
        let owner = loop {
            let side = self.side(owner);
            if let Some(lender) = side.borrows_from {
                break lender;
            }
            let needs_table = side.cache.has_table() || side.methods.name_count() != 0;
            match (!needs_table).then(|| self.sharing_superclass(owner)).flatten() {
                Some(superclass) => owner = superclass,
                None => break owner,
            }
        };
        for borrower in class.ancestry().take_while(|&ancestor| ancestor != owner) {
            if self.side_mut(borrower).borrows_from.replace(owner).is_some() {
                break;
            }
            self.side_mut(owner).has_lent = true;
            borrower.0.cache.store(owner.0.cache.load(Relaxed), Release);
        }
        owner
    }

    /// The class in whose table a send to `class` will look for `key` last.
    pub(super) fn table_owner_for(&mut self, mut class: Class, key: usize) -> Class {
        loop {
            class = self.table_owner(class);
            if self.should_start_falling_back(class) {
                self.start_falling_back(class);
            }
            let cache = &self.side(class).cache;
            if !cache.falls_back() || cache.has_key(key) {
                return class;
            }
            class = class.superclass().expect("a root's cache never falls back");
        }
    }

    #[inline(always)]
    fn should_start_falling_back(&self, class: Class) -> bool {
        let side = self.side(class);
        // Falling back takes a bucket for every own method, which must first be worth it.
        let Some(copies) = side.cache.key_count().checked_sub(2 * side.methods.name_count()) else {
            return false;
        };
        !side.has_fallen_back
            && self.sharing_superclass(class).is_some_and(|superclass| {
                copies.saturating_mul(self.data(superclass).children.len()) >= COPIES_FOR_SIBLINGS
            })
    }

    #[cold]
    fn start_falling_back(&mut self, class: Class) {
        let superclass = class.superclass().expect("it shares with its superclass");
        let side = self.side_mut(class);
        let own_keys: Vec<_> = side.methods.all().into_iter().map(Method::key).collect();
        side.cache.fall_back(&class.0.cache, &superclass.0.cache, &own_keys);
        side.has_fallen_back = true;
        self.update_borrowers(class);
    }

    /// The descendants of `class` that borrow a table by way of it.
    fn borrowers_below(&self, class: Class) -> Vec<Class> {
        let (mut found, mut next) = (vec![class], 0);
        while let Some(&parent) = found.get(next) {
            let children = self.data(parent).children.iter().map(|record| record.class);
            let children = children.filter(|&child| self.data(child).may_share_caches);
            let sides = children.map(|it| if class.is_meta() { it.metaclass() } else { it });
            found.extend(sides.filter(|&child| self.side(child).borrows_from.is_some()));
            next += 1;
        }
        found.swap_remove(0);
        found
    }

    /// Must follow each replacement of the class's table, as an edit changes only the newest.
    #[inline(never)]
    pub(super) fn update_borrowers(&self, owner: Class) {
        if self.side(owner).has_lent {
            let table = owner.0.cache.load(Relaxed);
            self.borrowers_below(owner).iter().for_each(|it| it.0.cache.store(table, Release));
        }
    }

    fn stop_borrowing(&mut self, class: Class) {
        if self.side_mut(class).borrows_from.take().is_some() {
            class.use_empty_cache();
        }
    }

    /// Keeps sends of the methods that `class` has just gained from reaching an ancestor's table.
    pub(super) fn hide_inherited_entries(&mut self, class: Class, names: &[Name]) {
        let side = self.side_mut(class);
        if side.borrows_from.is_some() {
            self.borrowers_below(class).into_iter().for_each(|it| self.stop_borrowing(it));
            self.stop_borrowing(class);
        } else if side.cache.falls_back() {
            let table = class.0.cache.load(Relaxed);
            names.iter().for_each(|name| side.cache.reserve(&class.0.cache, name.key()));
            if class.0.cache.load(Relaxed) != table {
                self.update_borrowers(class);
            }
        }
    }

    /// Empties the caches of a class and its descendants, and parts them from their ancestors'.
    pub(super) fn reset_caches(&mut self, class: Class) {
        for class in self.subtree(class) {
            let rules = class.existing_record().expect("the tree has only realized classes").rules;
            let may_share = self.may_share_caches(class, self.data(class), rules);
            self.data_mut(class).may_share_caches = may_share;
            for class in [class, class.metaclass()] {
                self.stop_borrowing(class);
                let cache = &mut self.side_mut(class).cache;
                cache.stop_falling_back();
                cache.invalidate_all();
            }
        }
    }
}
