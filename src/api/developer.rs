//! libobjc2's developer mode, in which a class that is loaded again replaces its earlier version.

use super::types::*;
use crate::loader::ON_DUPLICATE;
use crate::model::{Class, Registry};

const DEVELOPER: DeveloperMode = 1;

fn have_same_layout(first: Class, second: Class) -> bool {
    let ivars = |class| -> Vec<_> {
        Registry::lock().ivars(class).iter().map(|it| (it.name, it.types, it.offset)).collect()
    };
    first.superclass() == second.superclass()
        && first.instance_size() == second.instance_size()
        && ivars(first) == ivars(second)
}

fn reload(old: Class, new: Class) {
    if !have_same_layout(old, new) {
        return Registry::lock().rebind_name(new);
    }
    let mut registry = Registry::lock();
    for (old, new) in [(old, new), (old.metaclass(), new.metaclass())] {
        // Of two methods with one name, the first is the one in use, so it is installed last.
        for method in registry.methods(new).into_iter().rev() {
            if let Some(imp) = method.imp() {
                registry.replace_method(old, method.name(), imp, method.types());
            }
        }
    }
}

/// Chooses what happens when an image defines a class whose name is taken. In developer mode a
/// class with the same superclass and ivars gives its methods to the earlier class, and so to its
/// instances. Any other class takes over the name. In user mode the earlier class keeps both.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_setDeveloperMode_np(mode: DeveloperMode) {
    let unless_merged = |old, new| {
        if old != new {
            reload(old, new);
        }
    };
    ON_DUPLICATE.replace((mode == DEVELOPER).then_some(unless_merged));
}
