//! Sending a message to an object that another thread may release meanwhile.
//!
//! No message may be sent under a lock, and without the lock the object could be freed. So the
//! sender pins the object under the lock, sends outside it, and then removes its pin. A thread
//! that finds a reader's pin does not wait. It leaves its release, or its freeing of the memory,
//! for the last reader to do.

use crate::sys::thread::{self, ThreadId};
use std::num::NonZeroUsize;

/// Why a thread has pinned an object.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// The thread is about to retain the object.
    Reading,
    /// The thread is inside the `-release` of an object that keeps its own count.
    Releasing,
    /// The thread is inside that object's `-dealloc`.
    Deallocating,
}

/// What other threads have left for a reader to do.
#[derive(Clone, Copy, Default)]
pub struct Deferred {
    pub releases: usize,
    pub frees: bool,
}

/// Names one pin. A thread may have several, and coroutines may remove them in any order.
#[derive(Clone, Copy, PartialEq)]
pub struct Ticket(NonZeroUsize);

#[derive(Clone, Copy)]
struct Pin {
    object: usize,
    thread: ThreadId,
    purpose: Purpose,
    ticket: Ticket,
    deferred: Deferred,
}

/// The pins of one stripe, under its lock. The first needs no memory, which suits a signal handler.
#[derive(Default)]
pub struct Pins {
    first: Option<Pin>,
    /// This is empty unless there is a first pin.
    others: Vec<Pin>,
    tickets: usize,
}

impl Pins {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.first.is_none()
    }

    fn iter(&self) -> impl Iterator<Item = &Pin> {
        self.first.iter().chain(&self.others)
    }

    fn find(&mut self, is_wanted: impl Fn(&Pin) -> bool) -> Option<&mut Pin> {
        self.first.iter_mut().chain(&mut self.others).find(|pin| is_wanted(pin))
    }

    #[inline(never)]
    fn remove_if(&mut self, is_unwanted: &dyn Fn(&Pin) -> bool) {
        self.others.retain(|pin| !is_unwanted(pin));
        self.first = self.first.filter(|pin| !is_unwanted(pin)).or_else(|| self.others.pop());
    }

    #[inline(always)]
    pub fn add(&mut self, object: usize, purpose: Purpose) -> Ticket {
        #[cold]
        #[inline(never)]
        fn make_room(pins: &mut Pins) {
            pins.others.extend(pins.first);
        }
        if self.first.is_some() {
            make_room(self);
        }
        self.tickets = self.tickets.wrapping_add(2);
        let (thread, ticket) = (thread::current(), Ticket(NonZeroUsize::MIN | self.tickets));
        self.first = Some(Pin { object, thread, purpose, ticket, deferred: Deferred::default() });
        ticket
    }

    /// Returns what the pin's holder must now do, which is nothing if another reader remains.
    #[inline(always)]
    pub fn remove(&mut self, ticket: Ticket) -> Deferred {
        match self.first {
            Some(Pin { ticket: only, deferred, .. })
                if only == ticket && self.others.is_empty() =>
            {
                self.first = None;
                deferred
            }
            _ => self.remove_among_others(ticket),
        }
    }

    #[cold]
    #[inline(never)]
    fn remove_among_others(&mut self, ticket: Ticket) -> Deferred {
        let Some(&mut Pin { object, deferred, .. }) = self.find(|pin| pin.ticket == ticket) else {
            return Deferred::default();
        };
        self.remove_if(&|pin| pin.ticket == ticket);
        if self.defer(object, deferred) { Deferred::default() } else { deferred }
    }

    /// Passes what a reader has been left to a thread that is releasing the same object, if any is.
    pub fn pass_to_releaser(&mut self, ticket: Ticket) {
        let Some(&mut reader) = self.find(|pin| pin.ticket == ticket) else { return };
        let is_releaser =
            |pin: &Pin| pin.object == reader.object && pin.purpose == Purpose::Releasing;
        if let Some(releaser) = self.find(is_releaser) {
            releaser.deferred.releases += reader.deferred.releases;
            self.find(|pin| pin.ticket == ticket).expect("it was just found").deferred.releases = 0;
        }
    }

    /// Leaves `work` to a reader of the object. Returns false if there is none.
    #[inline(never)]
    pub fn defer(&mut self, object: usize, work: Deferred) -> bool {
        let is_reader = |pin: &Pin| pin.object == object && pin.purpose == Purpose::Reading;
        let Some(reader) = self.find(is_reader) else { return false };
        reader.deferred.releases += work.releases;
        reader.deferred.frees |= work.frees;
        true
    }

    #[inline(always)]
    pub fn defer_release(&mut self, object: usize) -> bool {
        !self.is_empty() && self.defer(object, Deferred { releases: 1, frees: false })
    }

    pub fn holds(&self, ticket: Ticket) -> bool {
        self.iter().any(|pin| pin.ticket == ticket)
    }

    /// The threads that have pinned the object for this purpose.
    pub fn threads(&self, object: usize, purpose: Purpose) -> impl Iterator<Item = ThreadId> {
        let pins = self.iter().filter(move |it| it.object == object && it.purpose == purpose);
        pins.map(|pin| pin.thread)
    }

    /// Removes the object's pins that have one of these purposes, with whatever they deferred.
    pub fn cancel(&mut self, object: usize, purposes: &[Purpose]) {
        self.remove_if(&|pin| pin.object == object && purposes.contains(&pin.purpose));
    }

    pub fn forget_other_threads(&mut self) {
        self.remove_if(&|pin| pin.thread != thread::current());
    }
}
