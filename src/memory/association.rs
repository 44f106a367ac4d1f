//! Values associated with objects, and the hidden classes that hold one object's own methods.

use super::accessor::{self, Taking};
use super::marks::{self, HAS_ASSOCIATIONS};
use super::pins::{Pins, Read};
use super::{pool, reference};
use crate::dispatch::initialize;
use crate::model::{Class, Id, Object, World, flag};
use crate::sys::lock::Striped;
use crate::sys::map::SmallMap;

const OWNS: usize = 1;
const COPIES: usize = 2;
const ATOMIC: usize = 0x300;

#[derive(Clone, Copy)]
struct Value {
    object: Object,
    policy: usize,
}

#[derive(Default)]
struct Entry {
    values: SmallMap<Value>,
    hidden_class: Option<Class>,
}

#[derive(Default)]
struct Stripe {
    entries: SmallMap<Entry>,
    pins: Pins,
}

static STRIPES: Striped<Stripe> = Striped::new();

impl Stripe {
    /// Returns the object if the caller is to release it.
    fn displace(&mut self, value: Value) -> Id {
        self.pins.displace((value.policy & OWNS != 0).then_some(value.object))
    }

    fn drop_if_empty(&mut self, address: usize) {
        if self
            .entries
            .get(address)
            .is_some_and(|it| it.values.is_empty() && it.hidden_class.is_none())
        {
            self.entries.remove(address);
        }
        if self.entries.is_empty() {
            marks::set_shared(address, HAS_ASSOCIATIONS, false);
        }
    }
}

/// Runs `action` on the owner's entry, which is made if need be.
fn with_entry<R>(
    owner: Object,
    action: impl FnOnce(&mut Entry) -> R,
    then: impl FnOnce(&mut Stripe, R) -> R,
) -> R {
    let word = marks::own_word(owner).inspect(|word| word.mark_associations());
    STRIPES.with(owner.address(), |stripe| {
        if word.is_none() {
            marks::set_shared(owner.address(), HAS_ASSOCIATIONS, true);
        }
        let result = action(stripe.entries.get_or_insert_with(owner.address(), Entry::default));
        then(stripe, result)
    })
}

#[inline]
pub fn get(owner: Object, key: usize) -> Id {
    let (read, is_retained) = STRIPES.with(owner.address(), |stripe| {
        match stripe.entries.get(owner.address()).and_then(|entry| entry.values.get(key)) {
            Some(value) if value.policy & ATOMIC != 0 => {
                (stripe.pins.read(Some(value.object)), true)
            }
            value => (Read::Done(value.map(|value| value.object)), false),
        }
    });
    let value =
        read.retained(|object| STRIPES.with(owner.address(), |stripe| stripe.pins.unpin(object)));
    if is_retained { pool::autorelease(value) } else { value }
}

/// A nil value removes the key.
pub fn set(owner: Object, key: usize, value: Id, policy: usize) {
    let value = match policy {
        _ if policy & COPIES != 0 => accessor::take(owner, value, Taking::Copy),
        _ if policy & OWNS != 0 => reference::retain(value),
        _ => value,
    };
    let replace = |entry: &mut Entry| {
        let old = entry.values.remove(key);
        value.map(|object| entry.values.get_or_insert_with(key, || Value { object, policy }));
        old
    };
    let old = with_entry(owner, replace, |stripe, old| {
        stripe.drop_if_empty(owner.address());
        old.filter(|&old| stripe.displace(old).is_some())
    });
    reference::release(old.map(|old| old.object));
}

/// Says whether there were any.
pub fn remove_all(owner: Object) -> bool {
    let (mut first, mut rest, mut had_any) = (None, Vec::new(), false);
    STRIPES.with(owner.address(), |stripe| {
        let entry = stripe.entries.get(owner.address());
        let mut values = entry.map(|entry| std::mem::take(&mut entry.values)).unwrap_or_default();
        values.drain(|_, value| {
            had_any = true;
            rest.extend(std::mem::replace(&mut first, stripe.displace(value)));
        });
        stripe.drop_if_empty(owner.address());
    });
    rest.into_iter().chain(first).for_each(|object| reference::release(Some(object)));
    had_any
}

/// For an object at its end.
pub(super) fn forget(owner: Object) {
    // A value may associate more with its owner as it goes.
    while remove_all(owner) {}
    let hidden = STRIPES.with(owner.address(), |stripe| {
        let hidden = stripe.entries.remove(owner.address())?.hidden_class;
        stripe.drop_if_empty(owner.address());
        hidden
    });
    if let Some(hidden) = hidden {
        if owner.try_class() == Some(hidden) {
            owner.replace_class(hidden.superclass());
        }
        initialize::forget(hidden);
        // SAFETY: the class's only instance has left it.
        unsafe { World::lock().dispose_pair(hidden) };
    }
}

/// The class for methods of this object alone, which becomes its isa.
pub fn hidden_class(object: Object) -> Option<Class> {
    let class = object.isa().and(object.try_class())?;
    if class.has(flag::HIDDEN | flag::META) {
        return Some(class);
    }
    let new = World::lock().allocate_hidden(class);
    let hidden =
        with_entry(object, |entry| *entry.hidden_class.get_or_insert(new), |_, hidden| hidden);
    if hidden != new {
        let mut world = World::lock();
        // SAFETY: nothing has seen the new class.
        unsafe { world.dispose_pair(new) };
        // The object has been given another class since it last had methods of its own.
        if hidden.superclass() != Some(class) {
            world.set_superclass(hidden, class);
        }
    }
    object.replace_class(Some(hidden));
    Some(hidden)
}
