//! Throwing an object, and what happens if nothing catches it.

use super::cxx::{self, TerminateHandler, Thrown};
use super::lsda::Action;
use super::type_info::{self, TypeInfo};
use super::unwind::{_Unwind_RaiseException, Header, RawHeader, gcc_class};
use crate::dispatch::{lookup, send};
use crate::memory::reference;
use crate::model::built_in::DESCRIBE_EXCEPTION;
use crate::model::{Id, Known, Object, dialect, flag};
use crate::sys::hook::Hook;
use crate::sys::options::Switch;
use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::mem::offset_of;
use std::ptr::NonNull;

pub type Preprocessor = extern "C-unwind" fn(Id) -> Id;
pub type UncaughtHandler = extern "C-unwind" fn(Id);

pub static PREPROCESSOR: Hook<Preprocessor> = Hook::new();
#[unsafe(export_name = "_objc_unexpected_exception")]
pub static UNCAUGHT_HANDLER: Hook<UncaughtHandler> = Hook::new();

const OWN_CLASS: u64 = gcc_class(*b"GNUCOBJC");

#[repr(C)]
pub(super) struct Payload {
    pub object: Id,
    type_info: TypeInfo,
    /// The exception has a reference of its own, as under Apple's rules.
    pub is_retained: bool,
    /// The handler that the search chose, so that its table need not be read again.
    pub handler: Cell<Action>,
    /// The search met an Objective-C++ frame, and ended so that C++ can throw the object instead.
    pub needs_cxx: Cell<bool>,
}

const _: () = assert!(type_info::is_of_own_exception(0, offset_of!(Payload, type_info)));

#[repr(C)]
struct OwnException(RawHeader, Payload);

impl Drop for Payload {
    fn drop(&mut self) {
        reference::release(self.object.filter(|_| self.is_retained));
    }
}

impl Payload {
    /// Valid until the exception is deleted. `None` for another language's.
    #[inline]
    pub fn of(header: Header) -> Option<&'static Self> {
        let address = match Thrown::of(header).map(Thrown::value_and_type) {
            Some((value, kind)) => type_info::is_of_own_exception(value, kind).then_some(value),
            None => (header.class() == OWN_CLASS)
                .then(|| header.address() + offset_of!(OwnException, 1)),
        };
        // SAFETY: `allocate_for` put a payload there.
        address.map(|address| unsafe { &*(address as *const Self) })
    }
}

fn payload(object: Id) -> Payload {
    let object = PREPROCESSOR.get().map_or(object, |hook| hook(object));
    let class = object.map(Object::class);
    let rules = class.map(|class| &class.rules().class);
    if let Some(object) = object {
        log_if!(PrintExceptions, "throwing {object}");
        if Switch::PrintExceptionThrow.is_on() {
            log!("throwing {object} from:");
            crate::sys::log::backtrace();
        }
        // A box for another language's exception throws that again.
        if rules.is_some_and(|it| it.unboxes_exceptions)
            && lookup::implements(object.class(), Known::Rethrow)
        {
            send::rethrow(object);
        }
    }
    // ARC code expects an exception to outlive the pool in which it was raised, as on a Mac. The
    // runtime counts a Foundation's objects whenever there is such code.
    let is_retained = rules.is_some_and(|it| it.exceptions_retain)
        || class.is_some_and(|class| class.has(flag::FOUNDATION_COUNT));
    let object = if is_retained { reference::retain(object) } else { object };
    Payload {
        object,
        is_retained,
        handler: Action::Nothing.into(),
        needs_cxx: false.into(),
        type_info: TypeInfo::of(class),
    }
}

unsafe extern "C-unwind" fn delete_own(_reason: c_int, header: NonNull<c_void>) {
    // SAFETY: `allocate_for` boxed the exception.
    drop(unsafe { Box::from_raw(header.as_ptr().cast::<OwnException>()) });
}

unsafe extern "C-unwind" fn drop_payload(payload: *mut c_void) {
    // SAFETY: `allocate_for` wrote the payload.
    unsafe { payload.cast::<Payload>().drop_in_place() };
}

/// An exception, and the C++ runtime's function to throw it with if it is a C++ exception.
type Allocated = (Header, Option<cxx::Throw>);

#[inline(never)]
fn allocate(object: Id) -> Allocated {
    allocate_for(payload(object), dialect::throws_through_cxx())
}

#[inline]
fn allocate_for(payload: Payload, prefers_cxx: bool) -> Allocated {
    let runtime = prefers_cxx.then(cxx::runtime);
    let Some((allocate, throw)) = runtime.and_then(|runtime| runtime.allocate.zip(runtime.throw))
    else {
        let header = RawHeader::new(OWN_CLASS, delete_own);
        return (
            Header(NonNull::from(Box::leak(Box::new(OwnException(header, payload)))).cast()),
            None,
        );
    };
    watch_termination();
    let memory = allocate(size_of::<Payload>()).cast::<Payload>();
    // SAFETY: the memory is of the size asked for, and the C++ runtime's header ends before it.
    unsafe {
        memory.write(payload);
        (Header(memory.cast::<RawHeader>().sub(1)), Some(throw))
    }
}

/// This is inlined and has nothing to clean up, because each frame slows the unwinder.
#[inline(always)]
pub fn throw(object: Id) -> ! {
    raise(allocate(object))
}

#[inline(always)]
fn raise((header, cxx_throw): Allocated) -> ! {
    // SAFETY: the exception is complete, its payload follows its header, and it stays until deleted.
    unsafe {
        if let Some(throw) = cxx_throw {
            let payload = header.0.add(1).cast::<Payload>().as_ptr();
            throw(payload.cast(), (&raw const (*payload).type_info).cast(), drop_payload);
        }
        _Unwind_RaiseException(header);
    }
    search_failed(header)
}

/// For an exception that the unwinder has handed back, with no frame unwound.
#[cold]
pub(super) fn search_failed(header: Header) -> ! {
    if !Payload::of(header).is_some_and(|payload| payload.needs_cxx.take()) {
        stop(Some(header));
    }
    // SAFETY: only an exception that `allocate_for` boxed is marked, and no handler owns it.
    let OwnException(_, payload) =
        *unsafe { Box::from_raw(header.0.as_ptr().cast::<OwnException>()) };
    raise(allocate_for(payload, true))
}

pub(super) fn stop(header: Option<Header>) -> ! {
    match header.and_then(Payload::of) {
        Some(payload) => uncaught(payload.object),
        None => fatal!("terminating: an exception could not be handled"),
    }
}

static PREVIOUS_TERMINATE: Hook<TerminateHandler> = Hook::new();

/// An uncaught C++ exception ends in `std::terminate`. The program may have set its handler
/// since the last throw, so ours is put back in front each time.
fn watch_termination() {
    extern "C-unwind" fn on_terminate() {
        if let Some(payload) = Thrown::current().and_then(|thrown| Payload::of(thrown.header())) {
            uncaught(payload.object);
        }
        // Taken, in case that handler leads back here.
        PREVIOUS_TERMINATE.replace(None).inspect(|previous| previous());
        std::process::abort()
    }
    let previous = cxx::runtime().set_terminate.and_then(|set| set(on_terminate));
    if previous.is_some_and(|previous| previous as usize != on_terminate as *const () as usize) {
        PREVIOUS_TERMINATE.replace(previous);
    }
}

#[cold]
fn uncaught(object: Id) -> ! {
    UNCAUGHT_HANDLER.get().inspect(|handler| handler(object));
    let Some(object) = object else { fatal!("terminating: nil was thrown and not caught") };
    match DESCRIBE_EXCEPTION.get().and_then(|describe| describe(object)) {
        Some(text) => fatal!("*** Terminating app due to uncaught exception {text}"),
        None => fatal!("terminating: {object} was thrown and not caught"),
    }
}
