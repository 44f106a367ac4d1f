//! The tree of realized classes, which leads from a class to all that an edit of it can affect.
//!
//! A class's parent is its superclass. A duplicate's parent is its original instead, because it
//! uses the original's metaclass.

use super::class::{Class, Record};
use super::registry::Registry;

impl Registry {
    /// A realized class and its realized descendants, each after its parent. Gives up if there
    /// are more than `limit`.
    #[inline(always)]
    pub(super) fn subtree_up_to(&self, class: Class, limit: usize) -> Option<Vec<Class>> {
        (self.data(class).children.len() < limit).then(|| self.walk(class, limit))?
    }

    #[inline(never)]
    fn walk(&self, class: Class, limit: usize) -> Option<Vec<Class>> {
        let (mut tree, mut next) = (vec![class], 0);
        while let Some(&class) = tree.get(next) {
            let children = &self.data(class).children;
            if tree.len() + children.len() > limit {
                return None;
            }
            tree.extend(children.iter().map(|record| record.class));
            next += 1;
        }
        Some(tree)
    }

    pub(super) fn subtree(&self, class: Class) -> Vec<Class> {
        self.walk(class, usize::MAX).expect("there is no limit")
    }

    /// The list that has the children of `parent`, or else the roots.
    pub(super) fn children_of(&mut self, parent: Option<Class>) -> &mut Vec<&'static Record> {
        match parent {
            Some(parent) => &mut self.data_mut(parent).children,
            None => &mut self.realized_roots,
        }
    }

    fn parent(&self, class: Class) -> Option<Class> {
        self.data(class).original.or_else(|| class.superclass())
    }

    pub(super) fn add_to_tree(&mut self, record: &'static Record) {
        let siblings = self.children_of(self.parent(record.class));
        siblings.push(record);
        self.data_mut(record.class).position = siblings.len() - 1;
    }

    pub(super) fn remove_from_tree(&mut self, class: Class) {
        let position = self.data(class).position;
        let siblings = self.children_of(self.parent(class));
        siblings.swap_remove(position);
        if let Some(&moved) = siblings.get(position) {
            self.data_mut(moved.class).position = position;
        }
    }
}
