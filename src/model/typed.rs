//! The GNU ABIs' typed selectors. Those that compilers made are indexed only once a program asks
//! for a selector by name and types.

use super::method::Method;
use super::protocol::Description;
use super::registry::Registry;
use super::selector::{Name, Names, Sel, keep_text};
use super::typed_index::Match;
use crate::encoding::{Type, parse};
use crate::sys::map;
use crate::sys::text::Str;

/// The result and argument types, without qualifiers, frame offsets and names.
fn bare_types(types: Str) -> Option<Vec<Type>> {
    let parameters = parse::signature(types.bytes()).ok()?;
    Some(parameters.into_iter().map(|parameter| parameter.kind).collect())
}

impl Sel {
    /// Whether the types are the same, apart from qualifiers, frame offsets and names.
    /// An untyped selector agrees with any.
    pub fn types_agree(self, other: Sel) -> bool {
        let Some((own, other)) = self.types().zip(other.types()) else { return true };
        own == other || bare_types(own).is_some_and(|own| Some(own) == bare_types(other))
    }
}

impl Method {
    /// The selector that the method's ABI expects, which is typed or else the canonical one.
    pub fn selector(self) -> Sel {
        match self.owner_if_added() {
            Some(owner) if owner.own_rules().class.has_typed_selectors => self.typed_selector(),
            _ => self.own_typed_selector().unwrap_or_else(|| self.name().selector()),
        }
    }

    pub fn typed_selector(self) -> Sel {
        (self.own_typed_selector())
            .unwrap_or_else(|| Registry::lock().typed_selector(self.name(), self.types()))
    }
}

impl Registry {
    /// The selector with this name and these types, which is made if need be.
    #[inline(never)]
    pub fn typed_selector(&mut self, name: Name, types: Option<Str>) -> Sel {
        let Some(types) = types else { return name.selector() };
        self.typed.find(name, types, Match::Exactly).unwrap_or_else(|| {
            let types = keep_text(types);
            let selector = Names::lock().new_record(name, Some(types));
            self.typed.add(name, selector);
            selector
        })
    }

    /// Like `typed_selector`, but hand-written types, whose frame offsets are often wrong, find
    /// the selector that a compiler made.
    pub fn register_typed(&mut self, name: Name, types: Option<Str>) -> Sel {
        let similar = |registry: &Self| registry.typed.find(name, types?, Match::IgnoringOffsets);
        // Until the index has been completed once, it may lack an older match.
        let known = similar(self).filter(|_| self.typed.new_lists.is_some());
        let known = known.or_else(|| {
            types?;
            self.complete_index();
            similar(self)
        });
        known.unwrap_or_else(|| self.typed_selector(name, types))
    }

    /// A selector for each of the types that any loaded code gives this name, up to `limit`.
    pub fn typed_selectors_up_to(&mut self, name: Str, limit: usize) -> Vec<Sel> {
        self.complete_index();
        let Some(name) = Name::existing(name) else { return Vec::new() };
        let variants = self.typed.variants(name);
        if self.typed.variants(name).nth(1).is_none() {
            return variants.take(limit).collect();
        }
        let mut seen = map::new_set();
        let is_new =
            |variant: &Sel| variant.types().and_then(bare_types).is_none_or(|it| seen.insert(it));
        variants.filter(is_new).take(limit).collect()
    }

    pub fn typed_selectors(&mut self, name: Str) -> Vec<Sel> {
        self.typed_selectors_up_to(name, usize::MAX)
    }

    /// Indexes the typed selectors of every method, selector table and protocol that is loaded.
    fn complete_index(&mut self) {
        while let Some(&class) = self.compiled.get(self.typed.classes_seen) {
            if class.abi().image_rules().class.has_typed_selectors {
                self.realize(class);
            }
            self.typed.classes_seen += 1;
        }
        let all_lists = || self.method_lists.values().map(|&(list, _)| list).collect();
        for list in self.typed.new_lists.replace(Vec::new()).unwrap_or_else(all_lists) {
            for method in list.iter().map(Method) {
                method.own_typed_selector().inspect(|&it| self.typed.add(method.name(), it));
            }
        }
        let mut names = Names::lock();
        for table in names.tables_if_more_than(self.typed.tables_seen.len()) {
            if self.typed.tables_seen.insert(table.as_ptr().addr()) {
                for record in table.iter().filter(|record| record.types.is_some()) {
                    self.typed.add(names.of_record(record), Sel(record));
                }
            }
        }
        drop(names);
        self.protocols.register_all();
        for Description { name, types, .. } in
            std::mem::take(&mut self.protocols.typed_descriptions)
        {
            self.typed_selector(name, types);
        }
    }
}
