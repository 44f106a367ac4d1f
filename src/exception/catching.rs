//! The exceptions that a thread's `@catch` and `@finally` blocks are handling.

use super::cxx::{self, Thrown};
use super::throwing::{self, Payload};
use super::unwind::{_Unwind_DeleteException, _Unwind_Resume_or_Rethrow, Header};
use crate::dispatch::send;
use crate::memory::{pool, reference};
use crate::model::{Class, Id};
use crate::sys::thread::{Slot, ThreadState};
use std::cell::{Cell, RefCell};

/// Who deletes an exception when its handler ends.
#[derive(Clone, Copy, PartialEq)]
enum Keeper {
    Runtime,
    Cxx,
    /// It is in flight again, or an object that stands for it has taken it over.
    Nobody,
}

#[derive(Default)]
struct Catches {
    handling: RefCell<Vec<(Header, Keeper)>>,
    /// The class in which the handler about to run expects a foreign exception.
    box_class: Cell<Option<Class>>,
}

// SAFETY: no other type names this slot.
unsafe impl ThreadState for Catches {
    const SLOT: Slot = Slot::Catches;
}

pub(super) fn box_next_in(class: Option<Class>) {
    Catches::with(|catches| catches.box_class.set(class));
}

/// Returns the object for the handler's variable.
pub fn begin(header: Header) -> Id {
    let box_class = Catches::with(|catches| catches.box_class.take());
    let keeper = match cxx::runtime().begin_catch {
        _ if box_class.is_some() => Keeper::Nobody,
        Some(begin_catch) if Thrown::of(header).is_some() => {
            begin_catch(header);
            Keeper::Cxx
        }
        _ => Keeper::Runtime,
    };
    let object = match box_class {
        Some(class) => send::exception_with_foreign(class.into(), header.0.as_ptr().cast()),
        None => Payload::of(header).and_then(|payload| payload.object),
    };
    Catches::with(|catches| {
        let mut handling = catches.handling.borrow_mut();
        // An exception that is rethrown and caught within its own handler is that one's again.
        let outer = handling
            .iter_mut()
            .find(|(handled, _)| *handled == header && keeper == Keeper::Runtime);
        let keeper = outer.map_or(keeper, |(_, outer)| {
            *outer = Keeper::Runtime;
            Keeper::Nobody
        });
        handling.push((header, keeper));
    });
    object.inspect(|object| log_if!(PrintExceptions, "catching {object}"))
}

pub fn end() {
    let Some((header, keeper)) = Catches::with(|catches| catches.handling.borrow_mut().pop())
    else {
        fatal!("objc_end_catch was called with no exception being handled");
    };
    // SAFETY: this pairs with `begin`, and the handler has done with the exception.
    unsafe {
        match keeper {
            Keeper::Runtime => _Unwind_DeleteException(header),
            Keeper::Cxx => cxx::runtime().end_catch.into_iter().for_each(|end_catch| end_catch()),
            Keeper::Nobody => {}
        }
    }
}

/// For landing pads that take the bare object, and so never begin or end a catch.
pub(super) fn unwrap(header: Header, payload: &Payload) -> Id {
    let object = payload.object;
    // The exception's reference goes with it, and may be the one that keeps the object alive.
    let is_shared = |object| reference::is_plain(object) && reference::root_count(object) > 1;
    if payload.is_retained && !object.is_some_and(is_shared) {
        pool::autorelease(reference::retain(object));
    }
    if Thrown::of(header).is_some() {
        begin(header);
        end();
    } else {
        object.inspect(|object| log_if!(PrintExceptions, "catching {object}"));
        // SAFETY: nothing will see the exception again.
        unsafe { _Unwind_DeleteException(header) };
    }
    object
}

/// Throws the innermost caught exception again.
#[inline(always)]
pub fn rethrow() -> ! {
    let own = Catches::with(|catches| {
        let mut handling = catches.handling.borrow_mut();
        let &(header, _) = handling.last().filter(|(_, keeper)| *keeper != Keeper::Cxx)?;
        handling
            .iter_mut()
            .filter(|(handled, _)| *handled == header)
            .for_each(|it| it.1 = Keeper::Nobody);
        Some(header)
    });
    match (own, cxx::runtime().rethrow) {
        (Some(header), _) => {
            // SAFETY: the exception is live, and no handler will delete it.
            unsafe { _Unwind_Resume_or_Rethrow(header) };
            stop(Some(header))
        }
        (None, Some(rethrow)) if Thrown::current().is_some() => rethrow(),
        (None, _) => fatal!("there is no exception to rethrow"),
    }
}

fn stop(header: Option<Header>) -> ! {
    match header.and_then(Payload::of) {
        Some(payload) => throwing::uncaught(payload.object),
        None => fatal!("terminating: an exception could not be handled"),
    }
}

/// For an exception that may not go on.
pub fn terminate() -> ! {
    stop(Catches::with(|catches| Some(catches.handling.borrow().last()?.0)))
}
