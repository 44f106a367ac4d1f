//! Filling caches, and taking out of them what an edit has made stale.
//!
//! A cache has up to two entries for a name. The one under the name's key holds the IMP, for
//! sends. The one under `method_key` holds the method itself, for introspection.

use super::cache::{self, Cached};
use super::class::{Class, flag};
use super::method::Method;
use super::registry::Registry;
use super::selector::Name;
use crate::abi::Imp;
use crate::sys::map::{self, Map, SmallMap};
use std::sync::atomic::{AtomicU64, Ordering::*};

/// Changes at every edit, for callers that keep IMPs of their own.
#[unsafe(export_name = "objc_method_cache_version")]
pub static CACHE_VERSION: AtomicU64 = AtomicU64::new(1);

/// An edit visits each subclass if there are no more than this. Otherwise it is *wide*, and visits
/// the classes that have cached the name, so that its cost follows what was sent.
const FEW_SUBCLASSES: usize = 64;
/// Until there have been this many wide edits, visiting each subclass costs less than an index of
/// the caches would. Most programs make only a few, as they load plug-ins with categories.
const FEW_WIDE_EDITS: usize = 16;

/// No name has this key, as bit 1 is set. The other bits move it away from the IMP's bucket.
#[inline]
fn method_key(name: Name) -> usize {
    name.key() ^ ((5 * cache::STRIDE) | 2)
}

/// Every key that a cache may have for a name.
pub(super) fn keys_of(name: Name) -> [usize; 2] {
    [name.key(), method_key(name)]
}

impl Class {
    /// The method that the class has or inherits, if that is cached.
    #[inline]
    pub fn cached_method(self, name: Name) -> Option<Method> {
        // SAFETY: entries with such a key hold methods of the class or of its ancestors.
        self.cached_method_address(name).found().map(|address| unsafe { Method::at(address) })
    }

    /// A table that falls back reserves no such key for an override, so it alone is searched.
    #[inline]
    pub(super) fn cached_method_address(self, name: Name) -> Cached {
        // SAFETY: every class that a caller can name has a cache word, as a send relies on.
        unsafe { cache::probe_one_table(&self.0.cache, method_key(name)) }
    }
}

impl Registry {
    /// `imp` is what a search under this same lock has found.
    pub(super) fn cache_imp(&mut self, class: Class, name: Name, imp: Option<usize>) {
        if class.has(flag::INITIALIZED) {
            let owner = self.table_owner_for(class, name.key());
            self.fill(owner, name.key(), imp);
        }
    }

    pub(super) fn cache_method(&mut self, class: Class, name: Name, method: Option<usize>) {
        if class.has(flag::INITIALIZED) && method.is_some() {
            let owner = self.table_owner(class);
            self.fill(owner, method_key(name), method);
        }
    }

    fn fill(&mut self, owner: Class, key: usize, value: Option<usize>) {
        let table = owner.0.cache.load(Relaxed);
        self.side_mut(owner).cache.fill(&owner.0.cache, key, value);
        if owner.0.cache.load(Relaxed) != table {
            self.update_borrowers(owner);
        }
        if let Some(cached_in) = &mut self.cached_in {
            note_entry(cached_in, key, owner);
        }
    }

    /// For a method of `owner` that has a new IMP. The owner's entry is filled again at once, which
    /// spares a miss to the owner and to every class that shares its table.
    pub(super) fn replace_cached_imp(&mut self, owner: Class, method: Method) {
        let key = method.key();
        let was_cached = owner.cached(key).found().is_some();
        self.invalidate(owner, &[key]);
        if was_cached && self.side(owner).methods.find(method.name()) == Some(method) {
            self.fill(owner, key, method.imp().map(Imp::address));
        }
    }

    /// Drops every entry with one of these keys that may have come from the methods of `owner`.
    pub(super) fn invalidate(&mut self, owner: Class, keys: &[usize]) {
        let class = owner.existing_record().expect("only a realized class is edited").class;
        // A root's instance methods are class methods too.
        let (in_classes, in_metaclasses) =
            (!owner.is_meta(), owner.is_meta() || owner.superclass().is_none());
        let invalidate_in = |registry: &mut Self, class: Class| {
            let sides = [(class, in_classes), (class.metaclass(), in_metaclasses)];
            for (class, _) in sides.into_iter().filter(|&(_, is_affected)| is_affected) {
                let cache = &mut registry.side_mut(class).cache;
                if cache.has_table() {
                    keys.iter().for_each(|&key| cache.invalidate(key));
                }
            }
        };
        if self.data(class).children.is_empty() {
            invalidate_in(self, class);
        } else if let Some(subtree) = self.subtree_up_to(class, FEW_SUBCLASSES) {
            subtree.into_iter().for_each(|class| invalidate_in(self, class));
        } else if self.wide_edits < FEW_WIDE_EDITS {
            self.wide_edits += 1;
            self.subtree(class).into_iter().for_each(|class| invalidate_in(self, class));
        } else {
            self.invalidate_everywhere(keys);
        }
        self.note_edit();
    }

    /// Classes that the edit cannot affect lose their entry too, which costs each one a miss.
    fn invalidate_everywhere(&mut self, keys: &[usize]) {
        let mut cached_in = self.cached_in.take().unwrap_or_else(|| self.index_caches());
        for &key in keys {
            let Some(owners) = cached_in.get_mut(&key) else { continue };
            owners.drain(|owner, ()| {
                // SAFETY: a class leaves the index before it is disposed of.
                let owner = unsafe { Class::from_word(owner) }.expect("it is a class");
                self.side_mut(owner).cache.invalidate(key);
            });
        }
        self.cached_in = Some(cached_in);
    }

    fn realized_classes(&self) -> Vec<Class> {
        self.realized_roots.iter().flat_map(|root| self.subtree(root.class)).collect()
    }

    #[cold]
    fn index_caches(&self) -> Map<usize, SmallMap<()>> {
        let mut cached_in = map::new();
        for class in self.realized_classes() {
            for class in [class, class.metaclass()] {
                self.side(class)
                    .cache
                    .keys()
                    .for_each(|key| note_entry(&mut cached_in, key, class));
            }
        }
        cached_in
    }

    /// Empties the caches of a class, its descendants and their metaclasses, or else all caches.
    #[cold]
    pub fn flush_caches(&mut self, class: Option<Class>) {
        let classes = match class.map(Class::existing_record) {
            Some(Some(record)) => self.subtree(record.class),
            Some(None) => Vec::new(),
            None => self.realized_classes(),
        };
        for class in classes {
            self.data_mut(class).sides.iter_mut().for_each(|side| side.cache.invalidate_all());
        }
        self.note_edit();
    }

    /// Takes a class that is being disposed of out of the index of cached keys.
    pub(super) fn forget_caches(&mut self, class: Class) {
        if let Some(mut cached_in) = self.cached_in.take() {
            for class in std::iter::once(class).chain(class.own_metaclass()) {
                for key in self.side(class).cache.keys() {
                    cached_in.get_mut(&key).and_then(|owners| owners.remove(class.address()));
                }
            }
            self.cached_in = Some(cached_in);
        }
        self.note_edit();
    }

    pub(super) fn note_edit(&mut self) {
        // Only the lock's holder writes, so this needs no atomic instruction.
        CACHE_VERSION.store(CACHE_VERSION.load(Relaxed) + 1, Release);
    }
}

#[inline(never)]
fn note_entry(cached_in: &mut Map<usize, SmallMap<()>>, key: usize, owner: Class) {
    cached_in.entry(key).or_default().get_or_insert_with(owner.address(), || ());
}
