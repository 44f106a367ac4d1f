//! Which weak variables refer to each object.
//!
//! A variable that holds an object changes only under that object's stripe lock. So a load that
//! finds the same value again under the lock knows that the object has not been cleared, and
//! therefore not freed. It then retains the object there, or pins it: clearing waits for pins.

use crate::sys::atomic::{AtomicUsize, Ordering::*};
use crate::sys::layout::TAG_MASK;
use crate::sys::lock::Striped;
use crate::sys::map::SmallMap;
use crate::sys::thread::{self, ThreadId};

/// How a load makes sure of a reference.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Kind {
    Immortal,
    /// The runtime keeps the count.
    Counted,
    /// The object is sent `-retainWeakReference`.
    Asked,
    /// The object passes through `_objc_weak_load`.
    Hooked,
    /// The table owns a reference, until it finds that no one else does.
    Held,
}

struct Entry {
    kind: Kind,
    variables: SmallMap<&'static AtomicUsize>,
    pins: Vec<ThreadId>,
    /// Moves whenever a pin goes, as a held object's count may then have changed.
    epoch: usize,
}

type Stripe = SmallMap<Entry>;

pub struct WeakTable(Striped<Stripe>);

#[derive(Default)]
pub struct Stored {
    pub is_refused: bool,
    pub made_entry: bool,
    /// A held object that the table has let go, for the caller to release.
    pub let_go: usize,
}

pub enum Loaded {
    /// Nil, a tagged pointer, or an object that needs nothing more.
    Done(usize),
    Pinned(usize, Kind),
    /// The variable was not stored through the runtime.
    Unregistered(usize),
}

fn is_object(word: usize) -> bool {
    word != 0 && word & TAG_MASK == 0
}

/// Removes an entry that nothing needs, and says whether it held its object.
fn drop_if_unused(stripe: &mut Stripe, object: usize) -> bool {
    stripe.get(object).is_some_and(|entry| entry.variables.is_empty() && entry.pins.is_empty())
        && stripe.remove(object).is_some_and(|entry| entry.kind == Kind::Held)
}

impl Entry {
    fn unpin(&mut self) {
        if let Some(index) = self.pins.iter().position(|&pin| pin == thread::current()) {
            self.pins.swap_remove(index);
            self.epoch += 1;
        }
    }

    /// Returns the address of a variable that no longer held the object, if there was one.
    fn zero_variables(&mut self, object: usize) -> Option<usize> {
        let mut stray = None;
        self.variables.drain(|address, variable| match variable.load(Relaxed) {
            held if held == object => variable.store(0, Release),
            0 => {}
            _ => stray = Some(address),
        });
        stray
    }
}

impl WeakTable {
    pub const fn new() -> Self {
        Self(Striped::new())
    }

    /// `admit` runs under the new object's lock, and refuses one that is dying. A fresh
    /// variable's old contents are ignored.
    #[inline]
    pub fn store(
        &self,
        variable: &'static AtomicUsize,
        is_fresh: bool,
        new: usize,
        kind: Kind,
        admit: impl Fn() -> bool,
    ) -> Stored {
        let address = std::ptr::from_ref(variable).addr();
        loop {
            let old = if is_fresh { 0 } else { variable.load(Relaxed) };
            // Threads that store into one empty variable meet at its own stripe.
            let old_key = if is_object(old) {
                old
            } else if is_fresh {
                new
            } else {
                address
            };
            let new_key = if is_object(new) { new } else { old_key };
            if is_fresh && !is_object(new) {
                variable.store(new, Release);
                return Stored::default();
            }
            let stored = self.0.with_both(new_key, old_key, |new_stripe, old_stripe| {
                if !is_fresh && variable.load(Relaxed) != old {
                    return None;
                }
                let mut stored =
                    Stored { is_refused: is_object(new) && !admit(), ..Stored::default() };
                let new = if stored.is_refused { 0 } else { new };
                if is_object(new) {
                    let entry = new_stripe.get_or_insert_with(new, || {
                        stored.made_entry = true;
                        Entry { kind, variables: SmallMap::default(), pins: Vec::new(), epoch: 0 }
                    });
                    entry.variables.get_or_insert_with(address, || variable);
                }
                let old_stripe = old_stripe.unwrap_or(new_stripe);
                if let Some(entry) = old_stripe.get(old).filter(|_| old != new) {
                    entry.variables.remove(address);
                    stored.let_go = if drop_if_unused(old_stripe, old) { old } else { 0 };
                }
                variable.store(new, Release);
                Some(stored)
            });
            if let Some(stored) = stored {
                return stored;
            }
        }
    }

    /// `try_retain` runs under the lock, for a counted object.
    #[inline]
    pub fn load(&self, variable: &AtomicUsize, try_retain: impl Fn(usize) -> bool) -> Loaded {
        loop {
            let object = variable.load(Acquire);
            if !is_object(object) {
                return Loaded::Done(object);
            }
            let loaded = self.0.with(object, |stripe| {
                (variable.load(Relaxed) == object).then(|| match stripe.get(object) {
                    None => Loaded::Unregistered(object),
                    Some(Entry { kind: Kind::Immortal, .. }) => Loaded::Done(object),
                    Some(Entry { kind: Kind::Counted, .. }) => {
                        Loaded::Done(if try_retain(object) { object } else { 0 })
                    }
                    Some(entry) => {
                        entry.pins.push(thread::current());
                        Loaded::Pinned(object, entry.kind)
                    }
                })
            });
            if let Some(loaded) = loaded {
                return loaded;
            }
        }
    }

    pub fn pin_if_held(&self, object: usize) -> bool {
        self.0.with(object, |stripe| {
            let entry = stripe.get(object).filter(|entry| entry.kind == Kind::Held);
            entry.map(|entry| entry.pins.push(thread::current())).is_some()
        })
    }

    /// Not for a held object.
    pub fn unpin(&self, object: usize) {
        self.0.with(object, |stripe| {
            stripe.get(object).map(Entry::unpin);
            drop_if_unused(stripe, object);
        });
    }

    /// Unpins a held object. The last to leave lets it go if `is_abandoned`, which runs outside
    /// the lock, finds only the table's reference. Returns true if the caller is to release it.
    ///
    /// Only a load can add a reference to an abandoned object. A load pins, and so either still
    /// has its pin or has moved the epoch by the time that the finding is acted on.
    pub fn settle(&self, object: usize, is_abandoned: impl Fn() -> bool) -> bool {
        let mut finding = None;
        loop {
            let step = self.0.with(object, |stripe| {
                let Some(entry) =
                    stripe.get(object).filter(|entry| entry.pins.contains(&thread::current()))
                else {
                    return Ok(false);
                };
                if entry.pins.len() == 1 && !entry.variables.is_empty() {
                    match finding {
                        Some((epoch, true)) if epoch == entry.epoch => {
                            _ = entry.zero_variables(object)
                        }
                        Some((epoch, false)) if epoch == entry.epoch => {}
                        _ => return Err(entry.epoch),
                    }
                }
                entry.unpin();
                Ok(drop_if_unused(stripe, object))
            });
            match step {
                Ok(is_let_go) => return is_let_go,
                Err(epoch) => finding = Some((epoch, is_abandoned())),
            }
        }
    }

    /// Zeroes the object's variables, and returns once no other thread is loading it.
    /// `when_empty` runs under the lock if the stripe is left empty. Returns the address of a
    /// variable that had been overwritten, if there was one.
    pub fn clear(&self, object: usize, when_empty: impl Fn()) -> Option<usize> {
        let mut stray = None;
        let mut step = |stripe: &mut Stripe| {
            if let Some(entry) = stripe.get(object) {
                stray = stray.or(entry.zero_variables(object));
                if entry.pins.iter().any(|&pin| pin != thread::current()) {
                    return false;
                }
                stripe.remove(object);
            }
            stripe.is_empty().then(&when_empty);
            true
        };
        while !self.0.with(object, &mut step) {
            thread::yield_now();
        }
        stray
    }

    pub fn forget_other_threads(&self) {
        self.0.for_each(|stripe| {
            stripe.retain(|_, entry| {
                entry.pins.retain(|&pin| pin == thread::current());
                true
            });
        });
    }
}
