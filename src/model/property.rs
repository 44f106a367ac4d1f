//! The declared properties of classes.

use super::{Class, World, keep_text};
use crate::abi::{CategorySpec, PropertySpec};
use crate::sys::interner::Interner;
use crate::sys::text::Str;

pub type Property = &'static PropertySpec;

static PROPERTIES: Interner<PropertySpec> = Interner::new();

pub(super) fn keep_all(specs: Vec<PropertySpec>) -> impl Iterator<Item = Property> {
    specs.into_iter().map(|spec| PROPERTIES.keep(spec))
}

pub(super) fn new_property(name: Str, attributes: Str) -> Property {
    PROPERTIES.keep(PropertySpec { name: keep_text(name), attributes: keep_text(attributes) })
}

impl World {
    /// The class's own, with those of categories first.
    pub fn properties(&mut self, class: Class) -> &mut Vec<Property> {
        let half = usize::from(class.is_meta());
        if self.details(class).properties[half].is_none() {
            let members = self.members(class).into_iter();
            let properties = members.flat_map(|members| keep_all(members.properties.read()));
            self.details(class).properties[half] = Some(properties.collect());
        }
        self.details(class).properties[half].get_or_insert_default()
    }

    fn find_property(&mut self, class: Class, name: Str) -> Option<(Class, usize)> {
        self.realize(class);
        class.ancestry().find_map(|owner| {
            Some((owner, self.properties(owner).iter().position(|it| it.name == name)?))
        })
    }

    /// Searches the superclasses too.
    pub fn property(&mut self, class: Class, name: Str) -> Option<Property> {
        let (owner, index) = self.find_property(class, name)?;
        Some(self.properties(owner)[index])
    }

    /// Fails if the class has or inherits the property and `replace` is false.
    pub fn add_property(
        &mut self,
        class: Class,
        name: Str,
        attributes: Str,
        replace: bool,
    ) -> bool {
        match self.find_property(class, name) {
            Some(_) if !replace => return false,
            Some((owner, index)) if owner == class => {
                self.properties(class)[index] = new_property(name, attributes);
            }
            _ => self.properties(class).push(new_property(name, attributes)),
        }
        true
    }

    /// Brings a list that has been read already up to date.
    pub(super) fn add_category_properties(&mut self, class: Class, category: &CategorySpec) {
        let Some(details) = &mut self.tables_mut(class).details else { return };
        for (list, members) in details.properties.iter_mut().zip([category.instance, category.meta])
        {
            if let Some(list) = list {
                list.splice(..0, keep_all(members.properties.read()));
            }
        }
    }
}
