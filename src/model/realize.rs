//! Making a class ready for use, which is put off until something needs it.

use super::class::Record;
use super::dialect::Dialect;
use super::world::{Guarded, Tables};
use super::{Class, World, flag};
use crate::abi::native::{self, NativeClass};
use crate::abi::{CategorySpec, Rules};

impl World {
    /// Realizes the class ahead of its first use.
    pub fn prepare(&mut self, class: Class) {
        self.realize(class);
    }

    #[inline]
    pub(super) fn realize(&mut self, class: Class) -> &'static Record {
        class.existing_record().unwrap_or_else(|| self.realize_ancestry(class))
    }

    #[cold]
    fn realize_ancestry(&mut self, class: Class) -> &'static Record {
        if !class.has(flag::LINKED) {
            fatal!("class {class} is used, but its superclass has not been loaded");
        }
        let mut chain = Vec::new();
        for ancestor in self.unrealized_instance_half(class).ancestry() {
            if ancestor.is_realized() {
                break;
            }
            // Comparing with the class half as far along finds any cycle.
            if chain.get(chain.len() / 2) == Some(&ancestor) {
                fatal!("class {ancestor} is its own ancestor");
            }
            chain.push(ancestor);
        }
        chain.into_iter().rev().for_each(|class| self.realize_one(class));
        class.existing_record().expect("it has just been realized")
    }

    /// A metaclass does not lead to its class, but has its name.
    fn unrealized_instance_half(&self, class: Class) -> Class {
        let is_pair = |candidate: &Class| candidate.metaclass() == class;
        if !class.is_meta() {
            return class;
        }
        (super::names::compiled(class.name()).filter(is_pair))
            .or_else(|| super::built_in::all().find(is_pair))
            .or_else(|| self.compiled.iter().copied().find(is_pair))
            .expect("a linked metaclass has a class")
    }

    fn realize_one(&mut self, class: Class) {
        log_if!(PrintClassSetup, "realizing class {class} ({})", class.abi().label());
        let (meta, superclass) = (class.metaclass(), class.superclass());
        // An ancestor may have been moved under another root since the class was linked.
        class.link(superclass);
        let spec = class.raw().describe();
        let extent = self.place_ivars(class, &spec);
        let mut tables = Tables { data_end: extent.data_end, ..Tables::default() };
        self.take_methods(&mut tables, class, spec.members.methods);
        self.take_methods(&mut tables, meta, meta.raw().describe().members.methods);
        for category in self.early_categories.remove(&class).into_iter().flatten() {
            self.take_category(&mut tables, class, &category);
        }
        let traits = self.traits(class, &tables);
        let record = Box::new(Record {
            class,
            root: superclass.map_or(class, Class::root).address().into(),
            rules: superclass.map_or_else(|| root_rules(class), Class::rules),
            sizes: [extent.size.into(), size_of::<NativeClass>().into()],
            alignment: extent.alignment.into(),
            version: spec.version.into(),
            structors: traits.structors.map(Into::into),
            tables: Guarded::new(tables),
        });
        let record = Box::into_raw(record);
        class.set_record(record, traits.flags);
        meta.set_record(record, 0);
        self.join_siblings(class);
    }

    pub(super) fn take_category(
        &mut self,
        tables: &mut Tables,
        class: Class,
        category: &CategorySpec,
    ) {
        log_if!(PrintClassSetup, "attaching category {class}({})", category.name);
        let halves = [category.instance, category.meta];
        for (half, members) in [class, class.metaclass()].into_iter().zip(halves) {
            self.take_methods(tables, half, members.methods);
        }
        if halves.iter().any(|half| !half.protocols.is_absent() || !half.properties.is_absent()) {
            tables.categories.push(halves);
        }
    }
}

/// The rules of a root class, which may not have been realized yet.
pub(super) fn root_rules(root: Class) -> &'static Rules {
    let first_use = || native::root_rules(root.raw(), || Dialect::of_caller().rules());
    root.existing_record().map_or_else(first_use, |record| record.rules)
}
