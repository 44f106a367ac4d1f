//! Values associated with objects, and the hidden classes that hold one object's own methods.
//!
//! Both live in a table striped by the owner's address, and end when the owner is disposed of.

use super::association_key;
use super::count::{self, Count};
use super::marks::{self, HAS_ASSOCIATIONS};
use super::pins::{Pins, Purpose, Ticket};
use super::reference::{self, Owned};
use crate::dispatch::{initialize, send};
use crate::model::{Class, Id, Object, Registry, flag};
use crate::sys::Finally;
use crate::sys::lock::Striped;
use crate::sys::map::SmallMap;
use crate::sys::thread::{Slot, ThreadState};
use std::cell::Cell;

/// The bits of an `objc_AssociationPolicy`.
const OWNS: usize = 1;
const COPIES: usize = 2;
const ATOMIC: usize = 0x300;
/// The companion library adds this to the policy of a value by which it learns of the owner's death.
const LASTS_UNTIL_DEATH: usize = 0x1_0000;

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
    /// For a value that has left the table. Returns it if the caller is to release it.
    fn displace(&mut self, value: Value) -> Id {
        let is_callers =
            value.policy & OWNS != 0 && !self.pins.defer_release(value.object.address());
        is_callers.then_some(value.object)
    }

    fn drop_if_empty(&mut self, owner: usize) {
        let is_empty = |entry: &mut Entry| entry.values.is_empty() && entry.hidden_class.is_none();
        if self.entries.get(owner).is_some_and(is_empty) {
            self.entries.remove(owner);
        }
        if self.entries.is_empty() {
            marks::set_shared(owner, HAS_ASSOCIATIONS, false);
        }
    }
}

/// Runs `action` on the stripe of `owner`, whose death will then look in this table.
#[inline(always)]
fn with_marked_stripe<R>(owner: Object, action: impl FnOnce(&mut Stripe) -> R) -> R {
    let flags = if owner.is_tagged() { 0 } else { owner.class().all_flags() };
    let word = count::marks_word(owner, flags).inspect(|word| word.mark(HAS_ASSOCIATIONS));
    STRIPES.with(owner.address(), |stripe| {
        if word.is_none() {
            marks::set_shared(owner.address(), HAS_ASSOCIATIONS, true);
        }
        action(stripe)
    })
}

/// A value that has been read from the table.
pub enum Read {
    Unretained(Id),
    /// The policy is atomic, so the value must outlive a racing store.
    Retained(Owned),
}

#[inline(always)]
pub fn get(owner: Object, key: usize) -> Read {
    let address = owner.address();
    let found = STRIPES.with(
        address,
        #[inline(always)]
        |stripe| {
            let Value { object, policy } = *stripe.entries.get(address)?.values.get(key)?;
            Some((object, (policy & ATOMIC != 0).then(|| retain_or_pin(&mut stripe.pins, object))))
        },
    );
    match found {
        None => get_by_canonical_key(owner, key),
        Some((value, None)) => Read::Unretained(Some(value)),
        Some((value, Some(None))) => Read::Retained(Owned::adopting(value)),
        Some((value, Some(Some(ticket)))) => retain_pinned(owner, value, ticket),
    }
}

/// Retains the value if that needs no message, and otherwise returns the ticket of a pin.
#[inline(never)]
fn retain_or_pin(pins: &mut Pins, value: Object) -> Option<Ticket> {
    (!Count::at_a_glance(value).try_add()).then(|| pins.add(value.address(), Purpose::Reading))
}

#[inline(never)]
fn get_by_canonical_key(owner: Object, key: usize) -> Read {
    match association_key::canonical(key) {
        canonical if canonical == key => Read::Unretained(None),
        canonical => get(owner, canonical),
    }
}

#[inline(never)]
fn retain_pinned(owner: Object, value: Object, ticket: Ticket) -> Read {
    let _unpin = Finally(|| {
        let deferred = STRIPES.with(owner.address(), |stripe| stripe.pins.remove(ticket));
        reference::release_deferred(value, deferred.releases);
    });
    Owned::retaining(value).map_or(Read::Unretained(None), Read::Retained)
}

/// A nil value removes the key.
pub fn set(owner: Object, key: usize, value: Id, policy: usize) {
    let key = association_key::canonical(key);
    let value = match policy {
        _ if policy & COPIES != 0 => value.and_then(send::copy),
        _ if policy & OWNS != 0 => reference::retain(value),
        _ => value,
    };
    let old = with_marked_stripe(owner, |stripe| {
        let entry = stripe.entries.get_or_insert_with(owner.address(), Entry::default);
        let old = entry.values.remove(key);
        match value {
            Some(object) => _ = entry.values.get_or_insert_with(key, || Value { object, policy }),
            None => stripe.drop_if_empty(owner.address()),
        }
        stripe.displace(old?)
    });
    drop(old.map(Owned::adopting));
}

/// Values that have left the table, and must be released. Most owners have one.
#[derive(Default)]
struct Removed {
    first: Id,
    rest: Vec<Object>,
}

/// Empties the owner's entry. Returns `None` if it had no values.
#[inline(always)]
fn take_values(stripe: &mut Stripe, owner: usize) -> Option<Removed> {
    let mut values = std::mem::take(&mut stripe.entries.get(owner)?.values);
    let mut removed = (!values.is_empty()).then(Removed::default)?;
    values.drain(|_, value| {
        removed.rest.extend(std::mem::replace(&mut removed.first, stripe.displace(value)));
    });
    Some(removed)
}

impl Removed {
    fn release(self) {
        self.rest.into_iter().chain(self.first).for_each(|object| drop(Owned::adopting(object)));
    }
}

pub fn remove_all(owner: Object) {
    let removed = STRIPES.with(owner.address(), |stripe| {
        let mut values = Vec::new();
        stripe.entries.get(owner.address())?.values.retain(|_, value| {
            let stays = value.policy & LASTS_UNTIL_DEATH != 0;
            values.extend((!stays).then_some(*value));
            stays
        });
        let rest = values.into_iter().filter_map(|value| stripe.displace(value)).collect();
        stripe.drop_if_empty(owner.address());
        Some(Removed { first: None, rest })
    });
    if let Some(removed) = removed {
        removed.release();
    }
}

/// The deaths on this thread that are releasing their associated values, one inside another.
#[derive(Default)]
struct Deaths {
    depth: Cell<usize>,
    /// Present while the innermost death that may recurse is running. It releases these too.
    postponed: Cell<Option<Vec<Removed>>>,
}

// SAFETY: no other type names this slot.
unsafe impl ThreadState for Deaths {
    const SLOT: Slot = Slot::Deaths;
}

impl Deaths {
    /// A chain of objects that own each other through associations recurses only this deep.
    const MAX_DEPTH: usize = 64;

    #[inline(always)]
    fn release(&self, values: Removed) {
        if self.depth.get() >= Self::MAX_DEPTH {
            return self.release_without_recursing(values);
        }
        self.depth.update(|depth| depth + 1);
        let _leave = Finally(|| self.depth.update(|depth| depth - 1));
        values.release();
    }

    #[cold]
    fn release_without_recursing(&self, values: Removed) {
        let postponed = self.postponed.take();
        let is_outermost = postponed.is_none();
        let mut postponed = postponed.unwrap_or_default();
        postponed.push(values);
        self.postponed.set(Some(postponed));
        if is_outermost {
            let _even_after_a_throw = Finally(|| self.postponed.set(None));
            let next = || {
                let mut postponed = self.postponed.take()?;
                let values = postponed.pop();
                self.postponed.set(Some(postponed));
                values
            };
            std::iter::from_fn(next).for_each(Removed::release);
        }
    }
}

/// Ends the associations and the hidden class of an object that is being disposed of.
pub(super) fn forget(owner: Object) {
    let address = owner.address();
    // A value's `-dealloc` may associate more with the owner.
    let hidden = loop {
        let (removed, hidden) = STRIPES.with(address, |stripe| {
            let removed = take_values(stripe, address);
            let entry = removed.is_none().then(|| stripe.entries.remove(address));
            if stripe.entries.is_empty() {
                marks::set_shared(address, HAS_ASSOCIATIONS, false);
            }
            (removed, entry.flatten().and_then(|entry| entry.hidden_class))
        });
        match removed {
            Some(values) => Deaths::with(|deaths| deaths.release(values)),
            None => break hidden,
        }
    };
    if let Some(hidden) = hidden {
        if owner.try_class() == Some(hidden) {
            owner.replace_class(hidden.superclass());
        }
        // A weak load that is sending its message may have read the old isa, so the class stays.
        if reference::WEAK_TABLE.has_readers(address) {
            return;
        }
        initialize::forget(hidden);
        // SAFETY: the class's only instance has left it.
        unsafe { Registry::lock().dispose_pair(hidden) };
    }
}

pub(super) fn forget_other_threads() {
    STRIPES.for_each(|stripe| stripe.pins.forget_other_threads());
}

/// Returns the class for methods of this object alone, which becomes its isa.
pub fn hidden_class(object: Object) -> Option<Class> {
    let class = object.isa().and(object.try_class())?;
    if class.has(flag::HIDDEN | flag::META) {
        return Some(class);
    }
    let new = Registry::lock().allocate_hidden(class);
    let hidden = with_marked_stripe(object, |stripe| {
        let entry = stripe.entries.get_or_insert_with(object.address(), Entry::default);
        *entry.hidden_class.get_or_insert(new)
    });
    if hidden != new {
        let mut registry = Registry::lock();
        // SAFETY: nothing has seen the new class.
        unsafe { registry.dispose_pair(new) };
        // The object may have been given another class since it last had methods of its own.
        if hidden.superclass() != Some(class) && !registry.set_superclass(hidden, class) {
            return None;
        }
    }
    object.replace_class(Some(hidden));
    Some(hidden)
}
