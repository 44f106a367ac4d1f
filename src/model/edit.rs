//! Changes to a class's methods and ancestry. Each shows at the next send, on every thread.

use super::caching::keys_of;
use super::class::{Class, flag};
use super::method::Method;
use super::registry::Registry;
use super::selector::{Name, keep_text};
use super::sharing::is_resolver;
use crate::abi::{CategorySpec, Imp};
use crate::sys::push_sparingly;
use crate::sys::text::{Str, Text};
use std::sync::atomic::Ordering::Release;

impl Registry {
    /// Fails if the class itself has a method of that name.
    pub fn add_method(&mut self, class: Class, name: Name, imp: Imp, types: Option<Str>) -> bool {
        let is_new = self.own_method(class, name).is_none();
        if is_new {
            let default = class.own_rules().class.missing_types_are_empty.then_some(Text::new(c""));
            self.insert_method(class, name, imp, types.map(keep_text).or(default));
        }
        is_new
    }

    /// The method takes precedence over any of that name that the class has.
    pub(super) fn insert_method(
        &mut self,
        class: Class,
        name: Name,
        imp: Imp,
        types: Option<Text>,
    ) {
        self.side_mut(class).methods.add(class, name, types, imp);
        if types.is_some() && class.own_rules().class.has_typed_selectors {
            self.typed_selector(name, types);
        }
        self.hide_inherited_entries(class, &[name]);
        self.invalidate(class, &keys_of(name));
        self.note_changed_methods(class, &[name]);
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
        self.replace_cached_imp(owner, method);
        self.note_changed_methods(owner, &[method.name()]);
        old
    }

    pub fn exchange_implementations(&mut self, first: Method, second: Method) {
        let imp = self.set_implementation(first, second.imp());
        self.set_implementation(second, imp);
    }

    /// Some methods bear on the flags of `owner`, and on whether it may share caches.
    #[inline(always)]
    fn note_changed_methods(&mut self, owner: Class, names: &[Name]) {
        if names.iter().any(|name| name.is_special()) {
            self.data_mut(owner).has_special_methods = true;
            self.refresh_flags(owner.non_meta());
        }
        if names.iter().copied().any(is_resolver) && owner.rules().class.always_asks_resolvers {
            self.reset_caches(owner.non_meta());
        }
    }

    pub fn attach_category(&mut self, class: Class, category: CategorySpec) {
        if !class.is_realized() {
            return push_sparingly(self.early_categories.entry(class).or_default(), category);
        }
        self.data_mut(class).note_category(class, &category);
        for (owner, members) in [(class, category.instance), (class.metaclass(), category.meta)] {
            let list = self.take_over(owner, members.methods, class.own_rules());
            if !list.is_empty() {
                self.data_mut(owner).add_method_list(owner, list);
                let names: Vec<_> = list.iter().map(|record| Method(record).name()).collect();
                self.hide_inherited_entries(owner, &names);
                let keys: Vec<_> = names.iter().copied().flat_map(keys_of).collect();
                self.invalidate(owner, &keys);
                self.note_changed_methods(owner, &names);
            }
        }
        self.add_category_protocols(class, &category);
        self.add_category_properties(class, &category);
    }

    /// Both are classes, not metaclasses. Ivars stay where they are. Fails, with a warning, if the
    /// class may have instances whose count is not where the new root would look for it.
    pub fn set_superclass(&mut self, class: Class, superclass: Class) -> bool {
        // Blocks keep their own count under any root.
        let may_have_instances = class.is_realized() && !class.has(flag::UNFINISHED | flag::BLOCK);
        let record = self.realize(class);
        self.realize(superclass);
        if superclass.descends_from(class) {
            fatal!("class {class} would be its own ancestor, as a subclass of {superclass}");
        }
        let moved = self.subtree(class);
        let refusal = match () {
            _ if may_have_instances
                && (class.flags() ^ superclass.flags()) & flag::STORAGE != 0 =>
            {
                Some("their roots count in different ways")
            }
            _ if class.own_metaclass().is_none() || moved.contains(&superclass) => {
                Some("a duplicate shares the metaclass of its original")
            }
            _ => None,
        };
        if let Some(reason) = refusal {
            log!("cannot move class {class} under {superclass}: {reason}");
            return false;
        }
        self.remove_from_tree(class);
        class.link(Some(superclass));
        self.add_to_tree(record);
        for class in moved {
            // A duplicate stays the sibling of its original.
            class.link(self.data(class).original.unwrap_or(class).superclass());
            class.record().root.store(superclass.root().address(), Release);
        }
        self.refresh_flags(class);
        self.reset_caches(class);
        self.note_edit();
        true
    }
}
