//! Filling caches, and taking out of them what an edit has made stale.

use super::{Class, Name, World};
use crate::abi::Imp;
use crate::sys::map::{HASHER, Set};
use std::sync::atomic::{AtomicU64, Ordering::*};

/// Moves at every edit, for callers that keep IMPs of their own.
#[unsafe(export_name = "objc_method_cache_version")]
pub static CACHE_VERSION: AtomicU64 = AtomicU64::new(1);

/// With more heirs than this, a method that is changed is watched.
const FEW_HEIRS: usize = 16;

/// The classes that have cached a name since all heirs of `owner` dropped it. Swizzling one
/// method over and over then costs what was sent in between, not the size of the hierarchy.
pub(super) struct Watch {
    owner: Class,
    filled: Set<Class>,
}

impl World {
    /// `imp` is what a search under this same lock has found.
    pub fn fill_cache(&mut self, class: Class, name: Name, imp: Option<Imp>) {
        self.half_mut(class).cache.fill(&class.0.cache, name.key(), imp.map(Imp::address));
        self.ever_cached.insert(name);
        if let Some(watch) = self.watches.get_mut(&name) {
            watch.filled.insert(class);
        }
    }

    /// The realized classes and metaclasses that can inherit from `owner`, and `owner` itself.
    fn heirs(&self, owner: Class) -> Vec<Class> {
        let mut heirs = self.family_tree(owner.instance_half());
        if owner.is_meta() {
            heirs.iter_mut().for_each(|class| *class = class.metaclass());
        } else if owner.superclass().is_none() {
            heirs = heirs.into_iter().flat_map(|class| [class, class.metaclass()]).collect();
        }
        heirs
    }

    /// Returns the number of classes visited.
    pub(super) fn invalidate(&mut self, owner: Class, names: &[Name]) -> usize {
        let is_cached = names.iter().any(|name| self.ever_cached.contains(name));
        let heirs = if is_cached { self.heirs(owner) } else { Vec::new() };
        for &heir in &heirs {
            let cache = &mut self.half_mut(heir).cache;
            names.iter().for_each(|name| cache.invalidate(name.key()));
        }
        self.finish_edit(owner, names);
        heirs.len()
    }

    /// For a method whose IMP has changed, as it well may again.
    pub(super) fn invalidate_and_watch(&mut self, owner: Class, name: Name) {
        if let Some(mut watch) = self.watches.remove(&name).filter(|watch| watch.owner == owner) {
            watch
                .filled
                .drain()
                .for_each(|class| self.half_mut(class).cache.invalidate(name.key()));
            self.watches.insert(name, watch);
            self.finish_edit(owner, &[name]);
        } else if self.invalidate(owner, &[name]) > FEW_HEIRS {
            self.watches.insert(name, Watch { owner, filled: Set::with_hasher(HASHER) });
        }
    }

    fn finish_edit(&mut self, owner: Class, names: &[Name]) {
        if names.iter().any(|name| name.is_special()) {
            self.tables_mut(owner).has_special_methods = true;
            self.refresh_traits(owner.instance_half());
        }
        // Writers hold the lock, so this needs no atomic instruction.
        CACHE_VERSION.store(CACHE_VERSION.load(Relaxed) + 1, Release);
    }

    /// Empties the caches of a class, its descendants and their metaclasses.
    pub(super) fn flush(&mut self, class: Class) {
        for class in self.family_tree(class) {
            self.tables_mut(class).halves.iter_mut().for_each(|half| half.cache.invalidate_all());
        }
        self.finish_edit(class, &[]);
    }

    pub fn flush_all(&mut self) {
        self.realized_roots.clone().into_iter().for_each(|root| self.flush(root.class));
    }

    /// For a class that is going, and so can be watched no longer.
    pub(super) fn forget_caches(&mut self, class: Class) {
        if !self.watches.is_empty() {
            self.watches = crate::sys::map::new();
        }
        self.finish_edit(class, &[]);
    }
}
