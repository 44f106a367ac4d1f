//! The search for a method through a class and its ancestors.

use super::cache::Cached;
use super::class::{Class, flag};
use super::method::Method;
use super::registry::Registry;
use super::selector::{Name, Names};
use crate::abi::Imp;

/// A long search also leaves its answer in the cache of every ancestor this far apart. Searches
/// from the rest of a deep hierarchy then end within as many steps.
const STEPS_BETWEEN_ANSWERS: usize = 16;

/// Which answers of a search may be cached.
#[derive(Clone, Copy)]
pub struct MayCache {
    pub found: bool,
    pub absent: bool,
}

impl Registry {
    pub fn own_method(&mut self, class: Class, name: Name) -> Option<Method> {
        self.realize(class);
        self.side(class).methods.find(name)
    }

    /// The class's own methods. Of two with one name, the one that a send finds comes first.
    pub fn methods(&mut self, class: Class) -> Vec<Method> {
        self.realize(class);
        self.side(class).methods.all()
    }

    /// The method that `class` has or inherits, with the class that has it.
    #[inline(never)]
    pub fn method(&mut self, class: Class, name: Name) -> Option<(Method, Class)> {
        self.realize(class);
        class.ancestry().find_map(|owner| Some((self.side(owner).methods.find(name)?, owner)))
    }

    /// Searches up to the first class that has the method or has cached the answer. Returns the
    /// answer, and the number of classes that were passed.
    #[inline]
    fn search(
        &mut self,
        class: Class,
        name: Name,
        cached: impl Fn(Class) -> Cached,
        answer: impl Fn(Method) -> Option<usize>,
    ) -> (Option<usize>, usize) {
        self.realize(class);
        let mut steps = 0;
        for owner in class.ancestry() {
            if let Some(method) = self.side(owner).methods.find(name) {
                return (answer(method), steps);
            }
            match if owner.has(flag::INITIALIZED) { cached(owner) } else { Cached::Unknown } {
                Cached::Unknown => steps += 1,
                known => return (known.found(), steps),
            }
        }
        (None, steps - 1)
    }

    /// The IMP that `class` has or inherits. The answer is cached if the class is initialized.
    #[inline(never)]
    pub fn implementation(&mut self, class: Class, name: Name, may_cache: MayCache) -> Option<Imp> {
        let cached = |owner: Class| owner.cached(name.key());
        let (imp, steps) = self.search(class, name, cached, |it| it.imp().map(Imp::address));
        if imp.map_or(may_cache.absent, |_| may_cache.found) {
            self.cache_imp(class, name, imp);
        }
        if steps >= STEPS_BETWEEN_ANSWERS
            && imp.map_or(self.data(class).may_share_caches, |_| may_cache.found)
        {
            spaced_ancestors(class, steps).for_each(|it| self.cache_imp(it, name, imp));
        }
        Imp::from_address(imp?)
    }

    /// Like `method`, but caches what it finds, for `Class::cached_method`.
    pub fn method_for_caching(&mut self, class: Class, name: Name) -> Option<Method> {
        let cached = |owner: Class| owner.cached_method_address(name);
        let (method, steps) = self.search(class, name, cached, |it| Some(it.address()));
        for class in std::iter::once(class).chain(spaced_ancestors(class, steps)) {
            self.cache_method(class, name, method);
        }
        // SAFETY: the search gave the address of a method of the class or of an ancestor.
        method.map(|address| unsafe { Method::at(address) })
    }

    /// The class whose compiled method list contains `address`.
    fn class_with_list_at(&self, address: usize) -> Option<Class> {
        let (start, &(list, owner)) = self.method_lists.range(..=address).next_back()?;
        (address < start + size_of_val(list)).then_some(owner)
    }

    pub(super) fn owner(&self, method: Method) -> Class {
        (method.owner_if_added())
            .or_else(|| self.class_with_list_at(method.address()))
            .unwrap_or_else(|| fatal!("{:#x} is not a method of any class", method.address()))
    }

    /// Whether `address` is a selector, without reading it.
    pub fn has_selector_at(&self, address: usize) -> bool {
        self.class_with_list_at(address).is_some() || Names::lock().has_record_at(address)
    }
}

fn spaced_ancestors(class: Class, steps: usize) -> impl Iterator<Item = Class> {
    let spaced = class.ancestry().skip(STEPS_BETWEEN_ANSWERS).step_by(STEPS_BETWEEN_ANSWERS);
    spaced.take(steps / STEPS_BETWEEN_ANSWERS)
}
