//! What ivars, properties and protocols have in common: a class reads them only when asked.

use super::class::Class;
use super::registry::{Reflection, Registry};
use crate::abi::Members;

impl Registry {
    #[inline(never)]
    pub(super) fn reflection(&mut self, class: Class) -> &mut Reflection {
        self.realize(class);
        self.data_mut(class).reflection.get_or_insert_default()
    }

    /// What a realized class or metaclass and its categories declare, newest first.
    pub(super) fn declarations(&self, class: Class) -> Vec<Members> {
        let categories = self.data(class).categories.iter().rev();
        let categories = categories.map(|sides| sides[class.side_index()]);
        categories.chain([class.raw().describe().members]).collect()
    }
}
