//! Which weak variables refer to each object.
//!
//! A variable that holds an object changes only under that object's stripe lock. So a load that
//! finds the same value again under the lock knows that the object's death has not cleared it.
//! The load then retains the object there, or pins it and sends a message outside the lock.
//!
//! A program may move a variable's bytes without telling the runtime. So an entry also counts its
//! variables, and lasts while any is left. A moved variable is found again when it is next loaded:
//! its object is alive if that still has an entry.

use super::pins::{Deferred, Pins, Purpose, Ticket};
use crate::sys::atomic::{AtomicUsize, Ordering::*, ReplaceIf};
use crate::sys::futex::{wait_at_most, wait_until};
use crate::sys::layout::TAG_MASK;
use crate::sys::lock::Striped;
use crate::sys::map::SmallMap;
use crate::sys::thread;
use std::time::Duration;

/// How a load gets a strong reference to the object.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Kind {
    /// The object never dies.
    Immortal,
    /// The runtime keeps the count, and raises it unless the object is deallocating.
    Counted,
    /// The load sends `-retainWeakReference`. The memory is not freed until that has returned.
    Asked,
    /// The class keeps its own count, and the runtime intercepts its `-release` and `-dealloc`.
    /// The load sends its message while no release is running.
    Intercepted,
}

struct Entry {
    kind: Kind,
    /// How many variables hold the object.
    count: u32,
    /// Where they were last seen.
    variables: SmallMap<&'static AtomicUsize>,
}

impl Entry {
    /// Records where a variable is now. If it is the only one, its old place is forgotten.
    fn follow(&mut self, variable: &'static AtomicUsize) {
        if self.variables.get(address_of(variable)).is_none() {
            (self.count <= 1).then(|| std::mem::take(&mut self.variables));
            self.variables.get_or_insert_with(address_of(variable), || variable);
        }
    }
}

#[derive(Default)]
struct Stripe {
    entries: SmallMap<Entry>,
    pins: Pins,
}

pub struct WeakTable(Striped<Stripe>);

pub enum Loaded {
    /// The result: nil, a tagged pointer, or an object that needs nothing more.
    Done(usize),
    /// The caller sends its message to the object, and then calls `unpin`.
    Pinned(usize, Ticket),
    /// Like `Pinned`, but this thread is inside the object's `-release`, which may be the last.
    PinnedInRelease(usize, Ticket),
    /// Another thread's `-release` has not returned for a long time. The caller calls `give_up`.
    GaveUp(usize, Ticket),
}

/// How long a load waits for releases. One may be waiting for a lock that the loading thread has.
const PATIENCE: Duration = Duration::from_secs(5);

/// What an intercepted `-release` is to do.
pub enum Releasing {
    /// It runs the class's method, and then calls `unpin`.
    Pinned(Ticket),
    /// It runs the class's method. An outer `-release` on this thread has the pin.
    Nested,
    /// It does nothing. A load is under way, which will make the release afterwards.
    Deferred,
}

/// What clearing an object's weak references found.
#[derive(Default, PartialEq, Debug)]
pub struct Cleared {
    /// The address of a variable that had been overwritten behind the runtime's back.
    pub stray: Option<usize>,
    /// A load is still sending `-retainWeakReference`, so the memory may not be freed yet.
    pub has_readers: bool,
}

#[inline(always)]
fn is_object(word: usize) -> bool {
    word != 0 && word & TAG_MASK == 0
}

#[inline(always)]
fn address_of(variable: &AtomicUsize) -> usize {
    std::ptr::from_ref(variable).addr()
}

#[inline(always)]
fn set_if_unchanged(variable: &AtomicUsize, old: Option<usize>, new: usize) -> bool {
    let Some(old) = old else {
        variable.store(new, Release);
        return true;
    };
    variable.replace_if(old, new, Release)
}

impl Stripe {
    /// A thread that is inside an intercepted `-dealloc` may not refer to that object.
    #[inline(always)]
    fn may_refer_to(&self, object: usize, kind: Kind) -> bool {
        kind != Kind::Intercepted || !self.is_pinned_here(object, Purpose::Deallocating)
    }

    /// `more` is zero if the variable held the object already.
    #[inline(always)]
    fn add_variable(
        &mut self,
        object: usize,
        kind: Kind,
        variable: &'static AtomicUsize,
        more: u32,
    ) {
        let make = || Entry { kind, count: 0, variables: SmallMap::default() };
        let entry = self.entries.get_or_insert_with(object, make);
        entry.count = entry.count.saturating_add(more);
        entry.variables.get_or_insert_with(address_of(variable), || variable);
    }

    fn is_pinned_here(&self, object: usize, purpose: Purpose) -> bool {
        self.pins.threads(object, purpose).any(|thread| thread == thread::current())
    }

    fn is_pinned_elsewhere(&self, object: usize, purpose: Purpose) -> bool {
        self.pins.threads(object, purpose).any(|thread| thread != thread::current())
    }

    #[inline(always)]
    fn forget_variable(&mut self, object: usize, address: usize) {
        let Some(entry) = self.entries.get(object) else { return };
        entry.variables.remove(address);
        entry.count = entry.count.saturating_sub(1);
        if entry.count == 0 {
            // Any place that is left was moved from, or else has a copy that was never counted.
            // The first must not be written to, and the second needs the entry.
            let is_tidy = std::mem::take(&mut entry.variables).is_empty();
            if is_tidy && !self.has_readers(object) {
                self.entries.remove(object);
            }
        }
    }

    #[inline(always)]
    fn clear(&mut self, object: usize) -> Cleared {
        let mut cleared = Cleared::default();
        let Some(mut entry) = self.entries.remove(object) else { return cleared };
        entry.variables.drain(|address, variable| match variable.load(Relaxed) {
            held if held == object => variable.store(0, Release),
            0 => {}
            _ => cleared.stray = Some(address),
        });
        match entry.kind {
            // These readers are still waiting for this very release, and have sent nothing.
            Kind::Intercepted => self.pins.cancel(object, &[Purpose::Reading]),
            Kind::Asked => cleared.has_readers = self.has_readers(object),
            Kind::Counted | Kind::Immortal => {}
        }
        cleared
    }

    #[inline(always)]
    fn has_readers(&self, object: usize) -> bool {
        !self.pins.is_empty() && self.pins.threads(object, Purpose::Reading).next().is_some()
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.pins.is_empty()
    }
}

impl WeakTable {
    pub const fn new() -> Self {
        Self(Striped::new())
    }

    /// Makes `variable` refer to `new`, or to nil if that is refused, and says whether it was
    /// accepted. `admit` runs under the new object's lock, and refuses one that is deallocating.
    /// A fresh variable's old contents are ignored.
    #[inline(always)]
    pub fn store(
        &self,
        variable: &'static AtomicUsize,
        is_fresh: bool,
        new: usize,
        kind: Kind,
        admit: impl Fn() -> bool,
    ) -> bool {
        loop {
            let old = if is_fresh { 0 } else { variable.load(Relaxed) };
            let stored = if is_object(old) {
                self.replace(variable, old, new, kind, &admit)
            } else {
                self.fill(variable, (!is_fresh).then_some(old), new, kind, &admit)
            };
            if let Some(is_accepted) = stored {
                return is_accepted;
            }
        }
    }

    /// Like `store`, for a variable that is fresh or else held `old`, which is no object. No lock
    /// guards such a variable. Returns `None` if another thread has changed it.
    #[inline(always)]
    pub fn fill(
        &self,
        variable: &'static AtomicUsize,
        old: Option<usize>,
        new: usize,
        kind: Kind,
        admit: impl Fn() -> bool,
    ) -> Option<bool> {
        if !is_object(new) {
            return set_if_unchanged(variable, old, new).then_some(true);
        }
        self.0.with(
            new,
            #[inline(always)]
            |stripe| {
                let is_accepted = stripe.may_refer_to(new, kind) && admit();
                set_if_unchanged(variable, old, if is_accepted { new } else { 0 }).then_some(())?;
                if is_accepted {
                    stripe.add_variable(new, kind, variable, 1);
                }
                Some(is_accepted)
            },
        )
    }

    /// Like `fill`, for a variable that held the object `old`.
    #[inline(always)]
    fn replace(
        &self,
        variable: &'static AtomicUsize,
        old: usize,
        new: usize,
        kind: Kind,
        admit: impl Fn() -> bool,
    ) -> Option<bool> {
        self.0.with_both(if is_object(new) { new } else { old }, old, |new_stripe, old_stripe| {
            (variable.load(Relaxed) == old).then_some(())?;
            let is_accepted = !is_object(new) || new_stripe.may_refer_to(new, kind) && admit();
            let new = if is_accepted { new } else { 0 };
            if is_object(new) {
                new_stripe.add_variable(new, kind, variable, (old != new).into());
            }
            if old != new {
                old_stripe.unwrap_or(new_stripe).forget_variable(old, address_of(variable));
            }
            variable.store(new, Release);
            Some(is_accepted)
        })
    }

    /// Loads a variable in the usual case: it holds a counted object, which `try_retain` retains
    /// under the lock. Returns `None` for any other.
    #[inline(always)]
    pub fn load_quickly(
        &self,
        variable: &AtomicUsize,
        try_retain: impl FnOnce(usize) -> bool,
    ) -> Option<usize> {
        let object = variable.load(Acquire);
        if !is_object(object) {
            return Some(object);
        }
        self.0.with(
            object,
            #[inline(always)]
            |stripe| {
                let entry = stripe.entries.get(object).filter(|it| it.kind == Kind::Counted)?;
                entry.variables.get(address_of(variable))?;
                (variable.load(Relaxed) == object && try_retain(object)).then_some(object)
            },
        )
    }

    /// `try_retain` runs under the lock, for a counted object. `is_static` runs outside it, and
    /// says whether an object that has no entry is one that cannot have died.
    pub fn load(
        &self,
        variable: &'static AtomicUsize,
        try_retain: impl Fn(usize) -> bool,
        is_static: impl Fn(usize) -> bool,
    ) -> Loaded {
        let mut dead = 0;
        loop {
            let object = variable.load(Acquire);
            if !is_object(object) {
                return Loaded::Done(object);
            }
            let (mut is_unknown, mut must_wait) = (false, false);
            let loaded = self.0.with(object, |stripe| {
                (variable.load(Relaxed) == object).then_some(())?;
                let Some(entry) = stripe.entries.get(object) else {
                    // The variable was moved, so the object's death did not find it.
                    is_unknown = dead != object;
                    (!is_unknown).then(|| variable.store(0, Release));
                    return None;
                };
                entry.follow(variable);
                Some(match entry.kind {
                    Kind::Immortal => Loaded::Done(object),
                    Kind::Counted => Loaded::Done(if try_retain(object) { object } else { 0 }),
                    Kind::Asked | Kind::Intercepted => {
                        must_wait = stripe.is_pinned_elsewhere(object, Purpose::Releasing);
                        let is_in_release = stripe.is_pinned_here(object, Purpose::Releasing);
                        let mut pin = || stripe.pins.add(object, Purpose::Reading);
                        match is_in_release {
                            // Two threads that are in `-release` must not wait for each other.
                            true if must_wait => Loaded::Done(0),
                            true => Loaded::PinnedInRelease(object, pin()),
                            false => Loaded::Pinned(object, pin()),
                        }
                    }
                })
            });
            match loaded {
                Some(Loaded::Pinned(_, ticket)) if must_wait => match self.outlives(object, ticket)
                {
                    Some(true) => return Loaded::Pinned(object, ticket),
                    Some(false) => {}
                    None => return Loaded::GaveUp(object, ticket),
                },
                Some(loaded) => return loaded,
                None if is_unknown && is_static(object) => return Loaded::Done(object),
                None if is_unknown => dead = object,
                None => {}
            }
        }
    }

    /// Waits for the releases that were running when a reader pinned the object, and says whether
    /// it survived them. No more can start meanwhile, as they find the pin and are deferred.
    /// Returns `None` if they outlast `PATIENCE`.
    fn outlives(&self, object: usize, ticket: Ticket) -> Option<bool> {
        let mut is_alive = true;
        let has_ended = wait_at_most(PATIENCE, || {
            self.0.with(object, |stripe| {
                is_alive = stripe.pins.holds(ticket);
                !is_alive || !stripe.is_pinned_elsewhere(object, Purpose::Releasing)
            })
        });
        has_ended.then_some(is_alive)
    }

    /// Returns the work that other threads left to this pin's holder.
    pub fn unpin(&self, object: usize, ticket: Ticket) -> Deferred {
        self.0.with(object, |stripe| stripe.pins.remove(ticket))
    }

    /// Like `unpin`, but the stuck thread makes any deferred releases, as they would stick here too.
    pub fn give_up(&self, object: usize, ticket: Ticket) -> Deferred {
        self.0.with(object, |stripe| {
            stripe.pins.pass_to_releaser(ticket);
            stripe.pins.remove(ticket)
        })
    }

    /// Called as an intercepted `-release` begins.
    pub fn begin_release(&self, object: usize) -> Releasing {
        self.0.with(object, |stripe| match () {
            _ if stripe.is_pinned_here(object, Purpose::Releasing) => Releasing::Nested,
            _ if stripe.pins.defer_release(object) => Releasing::Deferred,
            _ => Releasing::Pinned(stripe.pins.add(object, Purpose::Releasing)),
        })
    }

    /// Called as an intercepted `-dealloc` begins. Until `unpin`, or until the object is freed,
    /// this thread's weak stores of it are refused. `when_pinned` runs under the lock.
    pub fn begin_dealloc(&self, object: usize, when_pinned: impl FnOnce()) -> (Cleared, Ticket) {
        self.0.with(object, |stripe| {
            when_pinned();
            // The release is as good as over, and its address may be reused before it returns.
            stripe.pins.cancel(object, &[Purpose::Releasing]);
            (stripe.clear(object), stripe.pins.add(object, Purpose::Deallocating))
        })
    }

    /// Zeroes the object's variables. `when_empty` runs under the lock if the stripe is left empty.
    #[inline(always)]
    pub fn clear(&self, object: usize, when_empty: impl FnOnce()) -> Cleared {
        self.0.with(object, |stripe| {
            let cleared = stripe.clear(object);
            stripe.is_empty().then(when_empty);
            cleared
        })
    }

    /// For an object whose variables have been cleared, and whose memory is about to go. If a
    /// load is still using it, returns true and leaves the freeing to that load.
    pub fn defer_free(&self, object: usize) -> bool {
        self.0.with(object, |stripe| {
            stripe.pins.cancel(object, &[Purpose::Releasing, Purpose::Deallocating]);
            stripe.pins.defer(object, Deferred { releases: 0, frees: true })
        })
    }

    /// Like `defer_free`, for memory that the runtime does not free. It sleeps until no other
    /// thread's load is using the object.
    pub fn wait_for_readers(&self, object: usize) {
        wait_until(|| {
            self.0.with(object, |stripe| {
                stripe.pins.cancel(object, &[Purpose::Releasing, Purpose::Deallocating]);
                !stripe.is_pinned_elsewhere(object, Purpose::Reading)
            })
        });
    }

    /// Whether a load is sending a message to the object.
    pub fn has_readers(&self, object: usize) -> bool {
        self.0.with(object, |stripe| stripe.has_readers(object))
    }

    /// Whether this is a signal handler whose interrupted code holds the object's lock.
    pub fn is_interrupted_at(&self, object: usize) -> bool {
        self.0.is_interrupted_at(object)
    }

    pub fn forget_other_threads(&self) {
        self.0.for_each(|stripe| stripe.pins.forget_other_threads());
    }
}
