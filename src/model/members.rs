//! The descriptions of ivars and properties, and lists of them that are searched by name.

use super::selector::keep_text;
use crate::abi::{Ownership, PropertySpec};
use crate::sys::map::Map;
use crate::sys::text::{Str, Text};
use std::ffi::c_char;
use std::sync::atomic::{AtomicPtr, Ordering::*};

#[derive(PartialEq, Eq, Hash)]
pub struct IvarRecord {
    pub name: Text,
    pub types: Text,
    pub offset: usize,
    pub size: usize,
    pub ownership: Ownership,
}

pub type Ivar = &'static IvarRecord;

/// Each declaration of a property has a record of its own, so programs can key tables by it.
pub struct PropertyRecord {
    pub name: Text,
    attributes: AtomicPtr<c_char>,
}

/// A property, which lives as long as its class or protocol.
pub type Property = &'static PropertyRecord;

impl From<PropertySpec> for PropertyRecord {
    fn from(PropertySpec { name, attributes }: PropertySpec) -> Self {
        Self { name, attributes: AtomicPtr::new(attributes.as_ptr().cast_mut()) }
    }
}

impl PropertyRecord {
    pub(super) fn copying(name: Str, attributes: Str) -> Self {
        PropertySpec { name: keep_text(name), attributes: keep_text(attributes) }.into()
    }

    pub fn attributes(&self) -> Text {
        // SAFETY: the word always holds a `Text`.
        unsafe { Text::from_ptr(self.attributes.load(Acquire)) }.expect("it is never null")
    }

    pub(super) fn set_attributes(&self, attributes: Str) {
        self.attributes.store(keep_text(attributes).as_ptr().cast_mut(), Release);
    }
}

pub(super) trait Member: Copy {
    fn name(self) -> Text;
}

impl Member for Ivar {
    fn name(self) -> Text {
        self.name
    }
}

impl Member for Property {
    fn name(self) -> Text {
        self.name
    }
}

/// A list of up to this length is searched without an index.
const SHORT: usize = 16;

pub(super) struct MemberList<T> {
    members: Vec<T>,
    /// The first position of each name among the first `indexed` members.
    positions: Map<Text, usize>,
    indexed: usize,
}

impl<T> From<Vec<T>> for MemberList<T> {
    fn from(members: Vec<T>) -> Self {
        Self { members, positions: crate::sys::map::new(), indexed: 0 }
    }
}

impl<T: Member> MemberList<T> {
    pub fn as_slice(&self) -> &[T] {
        &self.members
    }

    pub fn push(&mut self, member: T) {
        self.members.push(member);
    }

    /// The first member of that name.
    pub fn find(&mut self, name: Str) -> Option<T> {
        if self.members.len() <= SHORT {
            return self.members.iter().copied().find(|member| member.name() == name);
        }
        while let Some(member) = self.members.get(self.indexed) {
            self.positions.entry(member.name()).or_insert(self.indexed);
            self.indexed += 1;
        }
        let positions: &Map<Str, usize> = &self.positions;
        Some(self.members[*positions.get(&name)?])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::ffi::CString;

    impl Member for (Text, usize) {
        fn name(self) -> Text {
            self.0
        }
    }

    #[test]
    fn the_first_of_a_name_is_found_in_lists_of_any_length() {
        let name =
            |number| Text::new(Box::leak(CString::new(format!("m{number}")).unwrap().into()));
        let mut list = MemberList::from(Vec::new());
        for position in 0..4 * SHORT {
            list.push((name(position / 2), position));
            assert_eq!(list.find(name(position / 2)).map(|it| it.1), Some(position / 2 * 2));
            assert_eq!(list.find(name(0)).map(|it| it.1), Some(0));
            assert!(list.find(name(position + 1)).is_none());
        }
    }
}
