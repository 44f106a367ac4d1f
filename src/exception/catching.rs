//! The start and end of `@catch` and `@finally` blocks, and rethrowing from them.
//!
//! Compiled code does not say which block it is ending. If the thread is running more than one,
//! the calling frame decides.

use super::cxx::{self, Thrown};
use super::state::{self, Catch, Owner};
use super::throwing::{self, Payload};
use super::unwind::{_Unwind_DeleteException, _Unwind_Resume_or_Rethrow, Entry, Header};
use crate::dispatch::send;
use crate::memory::{pool, reference};
use crate::model::{Class, Id};

/// Makes the handler that is about to run get this foreign exception as an instance of `class`.
pub(super) fn box_in(class: Class, header: Header) {
    state::with(|records| records.to_box.push((header, class)));
}

/// Returns the object for the handler's variable.
pub fn begin(header: Header, entry: &Entry) -> Id {
    let payload = Payload::of(header);
    let take_box_class = |records: &mut state::Records| {
        let index = records.to_box.iter().position(|it| it.0 == header)?;
        Some(records.to_box.swap_remove(index).1)
    };
    let box_class = if payload.is_some() { None } else { state::with(take_box_class) };
    let mut owner = match cxx::runtime().begin_catch {
        _ if box_class.is_some() => Owner::Nobody,
        Some(begin_catch) if Thrown::of(header).is_some() => {
            begin_catch(header);
            Owner::Cxx
        }
        _ => Owner::Runtime,
    };
    let object = match box_class {
        Some(class) => send::exception_with_foreign(class.into(), header.0.as_ptr().cast()),
        None => payload.and_then(|payload| payload.object),
    };
    state::with(|records| {
        // An exception that is rethrown and caught within its own handler is that one's again.
        let outer = records.catches.iter_mut().find(|outer| outer.header == header);
        if let Some(outer) = outer.filter(|_| owner == Owner::Runtime) {
            (outer.owner, owner) = (Owner::Runtime, Owner::Nobody);
        }
        let frame = if records.catches.is_empty() { None } else { entry.caller() };
        records.catches.push(Catch { header, owner, frame });
    });
    object.inspect(|object| log_if!(PrintExceptions, "catching {object}"))
}

/// The index of the innermost block that is running on the caller's stack.
#[inline]
fn innermost(catches: &[Catch], entry: &Entry) -> Option<usize> {
    let without_frame = catches.first()?.frame.is_none().then_some(0);
    if without_frame.is_some() && catches.len() == 1 {
        return without_frame;
    }
    // The export's own frame comes first: after a tail call it has replaced the handler's.
    let block_in = |frame| catches.iter().rposition(|catch| catch.frame == Some(frame));
    entry.find_frame(block_in).or(without_frame)
}

pub fn end(entry: &Entry) {
    let ended = state::with(|records| {
        innermost(&records.catches, entry).map(|index| records.catches.remove(index))
    });
    let Some(Catch { header, owner, .. }) = ended else {
        fatal!("objc_end_catch was called with no exception being handled");
    };
    // SAFETY: this pairs with `begin`, and the handler has done with the exception.
    unsafe {
        match (owner, cxx::runtime().end_catch) {
            (Owner::Runtime, _) => _Unwind_DeleteException(header),
            (Owner::Cxx, Some(end_catch)) => {
                cxx::make_innermost(header);
                end_catch();
            }
            _ => {}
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
    object.inspect(|object| log_if!(PrintExceptions, "catching {object}"));
    let runtime = cxx::runtime();
    // SAFETY: nothing will see the exception again.
    unsafe {
        match Thrown::of(header).and(runtime.begin_catch.zip(runtime.end_catch)) {
            Some((begin_catch, end_catch)) => {
                begin_catch(header);
                end_catch();
            }
            None => _Unwind_DeleteException(header),
        }
    }
    object
}

/// Throws the innermost caught exception again. Inlined, since every frame costs the unwinder.
#[inline(always)]
pub fn rethrow(entry: &Entry) -> ! {
    match (prepare_rethrow(entry), cxx::runtime().rethrow) {
        (Some(header), _) => {
            // SAFETY: the exception is live, and no handler will delete it.
            unsafe { _Unwind_Resume_or_Rethrow(header) };
            throwing::search_failed(header)
        }
        (None, Some(rethrow)) if Thrown::current().is_some() => rethrow(),
        (None, _) => fatal!("there is no exception to rethrow"),
    }
}

/// The exception to rethrow, unless that is for the C++ runtime to do.
fn prepare_rethrow(entry: &Entry) -> Option<Header> {
    state::with(|records| {
        let catches = &mut records.catches;
        let Catch { header, owner, .. } = catches[innermost(catches, entry)?];
        if owner != Owner::Cxx {
            let of_header = catches.iter_mut().filter(|catch| catch.header == header);
            of_header.for_each(|catch| catch.owner = Owner::Nobody);
            return Some(header);
        }
        // If the C++ runtime's innermost is not one of ours, a C++ handler is rethrowing its own.
        let current = Thrown::current()?.header();
        if catches.iter().any(|catch| catch.header == current) {
            cxx::make_innermost(header);
        }
        None
    })
}

/// For an exception that may not go on.
pub fn terminate(entry: &Entry) -> ! {
    throwing::stop(state::with(|records| {
        innermost(&records.catches, entry).map(|index| records.catches[index].header)
    }))
}
