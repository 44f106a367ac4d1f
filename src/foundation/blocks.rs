//! Makes blocks instances of a Foundation's root class, so that they answer its messages.

use crate::model::built_in::BuiltIn;
use crate::model::{Class, Registry};

/// Puts the block classes under `superclass`, and says whether it did. Only the first call can.
pub fn adopt(superclass: Class) -> bool {
    let (base, mut registry) = (BuiltIn::Block.class(), Registry::lock());
    base.superclass() == Some(BuiltIn::Object.class())
        && !superclass.is_meta()
        && registry.set_superclass(base, superclass)
}
