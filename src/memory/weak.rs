//! Zeroing weak references, to objects that are counted in any of the ways that the ABIs have.

use super::accessor::Variable;
use super::marks::{self, WEAKLY_REFERENCED};
use super::weak_table::{Kind, Loaded, WeakTable};
use super::{held, reference};
use crate::abi::CountPlace;
use crate::dispatch::{lookup, send};
use crate::model::{Class, Id, Known, Object, address_of, flag};
use crate::sys::Finally;
use crate::sys::hook::Hook;
use std::cell::Cell;

pub(super) static TABLE: WeakTable = WeakTable::new();

#[unsafe(export_name = "_objc_weak_load")]
static LOAD_HOOK: Hook<extern "C-unwind" fn(Object) -> Id> = Hook::new();

#[derive(Clone, Copy, Default)]
pub struct Store {
    /// The variable holds nothing yet.
    pub is_fresh: bool,
    /// A dying object stores nil, even under Apple's rules.
    pub is_lenient: bool,
}

/// How loads will treat the object. `None` if it refuses. `Held` comes with a reference.
#[inline]
fn prepare(object: Object) -> Option<Kind> {
    if reference::is_plain(object) {
        return Some(if reference::is_immortal(object) { Kind::Immortal } else { Kind::Counted });
    }
    let class = object.class();
    if class.has(flag::ZOMBIE) || lookup::implements(class, Known::RetainWeakReference) {
        let is_asked =
            class.has(flag::ZOMBIE) || lookup::implements(class, Known::AllowsWeakReference);
        return (!is_asked || send::allows_weak_reference(object).holds()).then_some(Kind::Asked);
    }
    Some(match class.rules().class.count_place {
        CountPlace::Isa => Kind::Asked,
        CountPlace::OwnMethods if held::is_dying(object) => return None,
        CountPlace::OwnMethods if held::take(object) => Kind::Held,
        _ => Kind::Hooked,
    })
}

/// Returns what the variable now holds.
#[inline]
pub fn store(variable: Variable, object: Id, how: Store) -> Id {
    let kind = object.map_or(Some(Kind::Immortal), prepare);
    let accepted = object.filter(|_| kind.is_some());
    let word = accepted.and_then(marks::own_word);
    let admit = || match word {
        Some(word) => word.mark_weakly_referenced(),
        None => {
            marks::set_shared(address_of(accepted), WEAKLY_REFERENCED, true);
            kind != Some(Kind::Counted) || !accepted.is_some_and(reference::is_dying)
        }
    };
    let stored = TABLE.store(
        variable.0,
        how.is_fresh,
        address_of(accepted),
        kind.unwrap_or(Kind::Immortal),
        admit,
    );
    if kind == Some(Kind::Held) && !stored.made_entry {
        reference::release(object);
    }
    // SAFETY: the table's reference has kept the object alive.
    reference::release(unsafe { Object::at(stored.let_go) });
    let Some(refused) = object.filter(|_| kind.is_none() || stored.is_refused) else {
        return object;
    };
    if !how.is_lenient
        && refused.class().rules().class.weak_store_of_dying_is_fatal
        && !refused.class().has(flag::BLOCK)
    {
        fatal!("cannot form a weak reference to {refused}: it is being deallocated, or refuses");
    }
    // clang's optimizer may retain the result and release the argument. Such a Foundation would
    // take that for one more last release.
    object.filter(|_| held::is_dying(refused))
}

/// Returns the object retained, or nil.
#[inline]
pub fn load(variable: Variable) -> Id {
    // SAFETY: the table yields only objects that cannot be freed meanwhile.
    let object_at = |address| unsafe { Object::at(address) };
    let unrealized = Cell::new(None);
    let try_retain = |object: Object| {
        if reference::retain_quickly_unless_dying(object) {
            return true;
        }
        // `object_setClass` does not realize, and realizing may not be done under the table's lock.
        let class = object.class();
        unrealized.set(Some(class).filter(|class| !class.is_realized()));
        unrealized.get().is_none() && reference::root_retain(object, true)
    };
    match TABLE.load(variable.0, |address| object_at(address).is_some_and(try_retain)) {
        Loaded::Done(0) => load_realized(variable, unrealized.get()?),
        Loaded::Done(address) => object_at(address),
        Loaded::Unregistered(address) => reference::retain(object_at(address)),
        Loaded::Pinned(address, kind) => load_pinned(object_at(address)?, kind),
    }
}

#[cold]
fn load_realized(variable: Variable, class: Class) -> Id {
    class.realized();
    load(variable)
}

#[inline(never)]
fn load_pinned(object: Object, kind: Kind) -> Id {
    if kind == Kind::Held {
        return held::load(object);
    }
    let _unpin = Finally(|| TABLE.unpin(object.address()));
    if kind == Kind::Asked {
        let can_ask = lookup::implements(object.class(), Known::RetainWeakReference);
        return (can_ask && send::retain_weak_reference(object).holds()).then_some(object);
    }
    // The class's own `-release` may end in the count word, so that must not run out meanwhile.
    let has_word = marks::own_word(object).is_some();
    if has_word && !reference::root_retain(object, true) {
        return None;
    }
    let _give_back = has_word.then(|| Finally(|| reference::root_release(object)));
    reference::retain(LOAD_HOOK.get().map_or(Some(object), |hook| hook(object)))
}

#[inline]
pub fn destroy(variable: Variable) {
    if variable.get().is_some() {
        store(variable, None, Store::default());
    }
}

pub fn copy(to: Variable, from: Variable) {
    let object = load(from).map(reference::Owned::adopting);
    store(to, object.as_ref().map(|it| it.get()), Store { is_fresh: true, is_lenient: true });
}

/// For an object whose last reference has gone.
#[inline(never)]
pub fn clear(object: Object) {
    let address = object.address();
    if let Some(stray) =
        TABLE.clear(address, || marks::set_shared(address, WEAKLY_REFERENCED, false))
    {
        log_if!(
            DebugWeakErrors,
            "the weak variable at {stray:#x} was changed without objc_storeWeak"
        );
    }
}
