//! Reports a class whose name an earlier class already has. The earlier one keeps the name.

use crate::model::Class;
use crate::sys::hook::Hook;
use crate::sys::options;

/// When set, this is called with the first and the second class in place of the warning. It runs
/// before the second's `+load`, with no lock held. The two are the same class if the dynamic
/// loader merged their symbols.
pub static ON_DUPLICATE: Hook<fn(Class, Class)> = Hook::new();

pub(super) fn report(first: Class, second: Class) {
    if let Some(hook) = ON_DUPLICATE.get() {
        return hook(first, second);
    }
    let warns = |class: Class| class.abi().rules().is_some_and(|it| it.loading.warns_of_duplicates);
    let is_asked_for = || options::variable(c"OBJC_DEBUG_DUPLICATE_CLASSES").is_some();
    if warns(first) || warns(second) || is_asked_for() {
        log_if!(
            DebugDuplicateClasses,
            "class {second} is defined twice; the first to load keeps the name"
        );
    }
}
