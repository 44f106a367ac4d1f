//! The declared properties of classes. A metaclass has the class properties.

use super::class::Class;
use super::members::{MemberList, Property, PropertyRecord};
use super::registry::Registry;
use crate::abi::{CategorySpec, Members};
use crate::sys::stable::Stable;
use crate::sys::text::Str;

impl Registry {
    fn keep_property(&mut self, class: Class, record: PropertyRecord) -> Property {
        // SAFETY: the property is dropped only with its class.
        let record = unsafe { Stable::new(record) };
        let property = record.get();
        self.reflection(class).property_storage.push(record);
        property
    }

    fn read_properties(&mut self, class: Class, members: &[Members]) -> Vec<Property> {
        let specs = members.iter().flat_map(|members| members.properties.read());
        specs.map(|spec| self.keep_property(class, spec.into())).collect()
    }

    fn property_list(&mut self, class: Class) -> &mut MemberList<Property> {
        let side = class.side_index();
        if self.reflection(class).properties[side].is_none() {
            let properties = self.read_properties(class, &self.declarations(class));
            self.reflection(class).properties[side] = Some(properties.into());
        }
        self.reflection(class).properties[side].as_mut().expect("it has been read")
    }

    /// The class's own, with those of categories first.
    pub fn properties(&mut self, class: Class) -> &[Property] {
        self.property_list(class).as_slice()
    }

    /// Searches the superclasses too.
    pub fn property(&mut self, class: Class, name: Str) -> Option<Property> {
        self.realize(class);
        class.ancestry().find_map(|owner| self.property_list(owner).find(name))
    }

    /// Fails if the class has or inherits the property and `replace` is false. Replacing the
    /// class's own property keeps its handle.
    pub fn add_property(
        &mut self,
        class: Class,
        name: Str,
        attributes: Str,
        replace: bool,
    ) -> bool {
        if !replace && self.property(class, name).is_some() {
            return false;
        }
        match self.property_list(class).find(name) {
            Some(own) => own.set_attributes(attributes),
            None => {
                let property = self.keep_property(class, PropertyRecord::copying(name, attributes));
                self.property_list(class).push(property);
            }
        }
        true
    }

    /// Brings the lists that have already been read up to date.
    pub(super) fn add_category_properties(&mut self, class: Class, category: &CategorySpec) {
        for (owner, members) in [(class, category.instance), (class.metaclass(), category.meta)] {
            let (reflection, side) = (self.data(owner).reflection.as_ref(), owner.side_index());
            let has_been_read = reflection.is_some_and(|it| it.properties[side].is_some());
            if has_been_read && !members.properties.is_absent() {
                let mut properties = self.read_properties(owner, &[members]);
                properties.extend(self.properties(owner));
                *self.property_list(owner) = properties.into();
            }
        }
    }

    pub(super) fn copy_properties(&mut self, source: Class, copy: Class) {
        for property in self.properties(source).to_vec() {
            let record = PropertyRecord::copying(property.name, property.attributes());
            let property = self.keep_property(copy, record);
            self.property_list(copy).push(property);
        }
    }
}
