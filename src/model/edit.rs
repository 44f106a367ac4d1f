//! Changes to a class's methods and ancestry. Each shows at the next send, on every thread.

use super::method::{ADDED, Added};
use super::{Class, Method, Name, World, flag, keep_text};
use crate::abi::{CategorySpec, Imp, MethodRecord, SelectorRecord};
use crate::sys::push_sparingly;
use crate::sys::stable::Stable;
use crate::sys::text::Str;
use std::sync::atomic::Ordering::Release;

impl World {
    /// Fails if the class itself has a method of that name.
    pub fn add_method(&mut self, class: Class, name: Name, imp: Imp, types: Option<Str>) -> bool {
        if self.own_method(class, name).is_some() {
            return false;
        }
        let types = types.map(keep_text);
        let selector = SelectorRecord { key: (name.key() | ADDED).into(), types };
        let record = MethodRecord { imp: imp.address().into(), selector };
        // SAFETY: the method is dropped only with its class.
        let added = unsafe { Stable::new(Added { record, owner: class }) };
        self.half_mut(class).added.insert(name.key(), added);
        if types.is_some() && class.own_rules().class.has_typed_selectors {
            self.typed_selector(name, types);
        }
        self.invalidate(class, &[name]);
        true
    }

    /// Returns the IMP that the class itself had. A superclass is never changed.
    pub fn replace_method(
        &mut self,
        class: Class,
        name: Name,
        imp: Imp,
        types: Option<Str>,
    ) -> Option<Imp> {
        let Some(method) = self.own_method(class, name) else {
            self.add_method(class, name, imp, types);
            return None;
        };
        self.set_implementation(method, Some(imp))
    }

    pub fn set_implementation(&mut self, method: Method, imp: Option<Imp>) -> Option<Imp> {
        let (owner, old) = (self.owner(method), method.imp());
        method.store_imp(imp);
        self.invalidate_and_watch(owner, method.name());
        old
    }

    pub fn exchange_implementations(&mut self, first: Method, second: Method) {
        let imp = self.set_implementation(first, second.imp());
        self.set_implementation(second, imp);
    }

    pub fn attach_category(&mut self, class: Class, category: CategorySpec) {
        if !class.is_realized() {
            return push_sparingly(self.early_categories.entry(class).or_default(), category);
        }
        let halves = [class, class.metaclass()];
        let lists_before = halves.map(|half| self.half(half).lists.len());
        let mut tables = std::mem::take(self.tables_mut(class));
        self.take_category(&mut tables, class, &category);
        *self.tables_mut(class) = tables;
        for (half, before) in halves.into_iter().zip(lists_before) {
            let records = self.half(half).lists[before..].iter().flat_map(|list| list.records);
            let names: Vec<_> = records.map(|record| Method(record).name()).collect();
            self.invalidate(half, &names);
        }
        self.add_category_protocols(class, &category);
        self.add_category_properties(class, &category);
    }

    /// Both are classes, not metaclasses. Ivars stay where they are. Fails if existing instances would
    /// be looked at for a count that they keep elsewhere.
    pub fn set_superclass(&mut self, class: Class, superclass: Class) -> bool {
        let may_have_instances = class.is_realized() && !class.has(flag::UNFINISHED);
        self.realize(class);
        self.realize(superclass);
        if may_have_instances && (class.flags() ^ superclass.flags()) & flag::STORAGE != 0 {
            log!(
                "cannot move class {class} under {superclass}: their roots count in different ways"
            );
            return false;
        }
        if superclass.descends_from(class) {
            fatal!("class {class} would be its own ancestor, as a subclass of {superclass}");
        }
        self.leave_siblings(class);
        class.link(Some(superclass));
        self.join_siblings(class);
        for heir in self.family_tree(class) {
            heir.link(heir.superclass());
            heir.record().root.store(superclass.root().address(), Release);
        }
        self.refresh_traits(class);
        self.flush(class);
        true
    }
}
