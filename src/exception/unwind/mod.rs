//! The system unwinder's interface. The rest of the folder sees the same one on every CPU.

mod codes;
#[cfg_attr(target_arch = "arm", path = "ehabi.rs")]
#[cfg_attr(not(target_arch = "arm"), path = "itanium.rs")]
mod protocol;

pub use codes::*;
pub(super) use protocol::personality;
pub use protocol::{Context, Personality, RawHeader, Request, cxx_field, gcc_class};

use super::lsda::{self, Action};
use crate::sys::caller;
use std::ffi::c_int;
use std::ptr::NonNull;

/// An exception that is in flight or being handled.
#[derive(Clone, Copy, PartialEq)]
#[repr(transparent)]
pub struct Header(pub(super) NonNull<RawHeader>);

unsafe extern "C-unwind" {
    pub fn _Unwind_RaiseException(header: Header) -> c_int;
    pub fn _Unwind_Resume_or_Rethrow(header: Header) -> c_int;
    pub fn _Unwind_DeleteException(header: Header);
}

impl Request {
    pub fn header(&self) -> Header {
        Header(self.header)
    }
}

impl Header {
    pub(super) fn class(self) -> u64 {
        // SAFETY: the type's invariant.
        unsafe { (*self.0.as_ptr()).class }
    }

    pub(super) fn address(self) -> usize {
        self.0.as_ptr().expose_provenance()
    }
}

/// One call of a function, known by the address at which its frame starts. No other running call
/// has that address, on any stack, and `alloca` does not move it.
#[derive(Clone, Copy, PartialEq)]
pub struct Frame(usize);

/// A variable in the frame of an exported function, which marks where the runtime's frames end.
#[derive(Default)]
pub struct Entry {
    _has_an_address: u8,
}

/// Visits this stack's frames from the innermost, until `visit` returns something.
fn find_context<R>(mut visit: impl FnMut(Context) -> Option<R>) -> Option<R> {
    let mut found = None;
    caller::walk_stack(&mut |context| {
        found = visit(Context(context));
        found.is_some()
    });
    found
}

impl Entry {
    /// Visits the export's frame and then its callers', until `visit` returns something.
    pub(super) fn find_frame<R>(&self, mut visit: impl FnMut(Frame) -> Option<R>) -> Option<R> {
        self.find_caller(|context| visit(context.callee()))
    }

    /// Like `find_frame`, for the contexts of the export's callers.
    pub(super) fn find_caller<R>(&self, mut visit: impl FnMut(Context) -> Option<R>) -> Option<R> {
        let mut is_outside = false;
        find_context(|context| {
            is_outside |= context.callee().0 > std::ptr::from_ref(self).addr();
            is_outside.then(|| visit(context))?
        })
    }

    /// The frame that called the export.
    #[cold]
    pub(super) fn caller(&self) -> Option<Frame> {
        let mut is_export = true;
        self.find_frame(|frame| (!std::mem::take(&mut is_export)).then_some(frame))
    }
}

/// Reads what the compiler's own tables point to.
struct Process;

impl lsda::Memory for Process {
    const TYPE_ENCODING: Option<u8> = protocol::TYPE_ENCODING;

    #[inline]
    fn byte(&self, address: usize) -> Option<u8> {
        // SAFETY: the table is a compiler's, so it leads only to mapped memory.
        Some(unsafe { *(address as *const u8) })
    }
}

impl Context {
    /// The frame that this one called.
    pub fn callee(self) -> Frame {
        Frame(self.stack_pointer())
    }

    /// For a personality's context.
    pub fn frame(self) -> Option<Frame> {
        self.callers_stack_pointer().map(Frame)
    }

    /// The types that are caught around the frame's current call, if any are. They stand for the
    /// `@try` block, whose calls need not share a landing pad once they are optimised.
    pub fn caught_types(self) -> Option<Vec<usize>> {
        let mut types = Vec::new();
        self.action(|kind| {
            types.push(kind);
            false
        });
        (!types.is_empty()).then_some(types)
    }

    #[inline]
    pub fn action(self, catches: impl FnMut(usize) -> bool) -> Action {
        let Some((table, function)) = self.table_and_function() else { return Action::Nothing };
        lsda::find(&Process, table, function, self.call_site(), catches)
            .unwrap_or_else(|| fatal!("the exception table at {table:#x} is malformed"))
    }
}
