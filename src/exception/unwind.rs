//! The system unwinder's interface.

use super::lsda::{self, Action};
use std::cell::UnsafeCell;
use std::ffi::{c_int, c_void};
use std::ptr::NonNull;

pub const SEARCH_PHASE: c_int = 1;
pub const HANDLER_FRAME: c_int = 4;
pub const FORCE_UNWIND: c_int = 8;

pub const SEARCH_FAILED: c_int = 3;
pub const HANDLER_FOUND: c_int = 6;
pub const INSTALL_CONTEXT: c_int = 7;
pub const CONTINUE_UNWIND: c_int = 8;

/// `struct _Unwind_Exception`.
#[repr(C, align(16))]
pub struct RawHeader {
    pub class: u64,
    pub cleanup: Option<unsafe extern "C-unwind" fn(c_int, Header)>,
    pub private: UnsafeCell<[usize; 2]>,
}

/// An exception that is in flight or being handled.
#[derive(Clone, Copy, PartialEq)]
#[repr(transparent)]
pub struct Header(pub(super) NonNull<RawHeader>);

/// The frame that a personality is being asked about.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Context(NonNull<c_void>);

unsafe extern "C-unwind" {
    pub fn _Unwind_RaiseException(header: Header) -> c_int;
    pub fn _Unwind_Resume_or_Rethrow(header: Header) -> c_int;
    pub fn _Unwind_DeleteException(header: Header);
}

unsafe extern "C" {
    safe fn _Unwind_GetLanguageSpecificData(context: Context) -> usize;
    safe fn _Unwind_GetRegionStart(context: Context) -> usize;
    safe fn _Unwind_GetIPInfo(context: Context, is_exact: &mut c_int) -> usize;
    /// The stack pointer of the context's frame, which is where its callee's frame starts.
    safe fn _Unwind_GetCFA(context: Context) -> usize;
    #[allow(clashing_extern_declarations)]
    fn _Unwind_Backtrace(
        visit: extern "C" fn(Context, *mut c_void) -> c_int,
        data: *mut c_void,
    ) -> c_int;
    fn _Unwind_SetGR(context: Context, register: c_int, value: usize);
    fn _Unwind_SetIP(context: Context, address: usize);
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
    type Step<'a> = &'a mut dyn FnMut(Context) -> bool;
    extern "C" fn callback(context: Context, step: *mut c_void) -> c_int {
        const GO_ON: c_int = 0;
        const STOP: c_int = 4;
        // SAFETY: this is the reference passed below.
        if unsafe { (*step.cast::<Step>())(context) } { STOP } else { GO_ON }
    }
    let mut found = None;
    let mut step: Step = &mut |context| {
        found = visit(context);
        found.is_some()
    };
    // SAFETY: the callback's argument outlives the call.
    unsafe { _Unwind_Backtrace(callback, (&raw mut step).cast()) };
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
    #[inline]
    fn byte(&self, address: usize) -> Option<u8> {
        // SAFETY: the table is a compiler's, so it leads only to mapped memory.
        Some(unsafe { *(address as *const u8) })
    }
}

impl Context {
    /// The frame that this one called.
    pub fn callee(self) -> Frame {
        Frame(_Unwind_GetCFA(self))
    }

    /// For a personality's context. It walks the stack, which is intact until a pad is entered.
    pub fn frame(self) -> Option<Frame> {
        let (callee, mut is_found) = (self.callee(), false);
        find_context(|context| {
            std::mem::replace(&mut is_found, context.callee() == callee).then(|| context.callee())
        })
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
        let table = _Unwind_GetLanguageSpecificData(self);
        if table == 0 {
            return Action::Nothing;
        }
        let mut is_exact = 0;
        // A return address may lie just past its call site.
        let address = _Unwind_GetIPInfo(self, &mut is_exact) - usize::from(is_exact == 0);
        lsda::find(&Process, table, _Unwind_GetRegionStart(self), address, catches)
            .unwrap_or_else(|| fatal!("the exception table at {table:#x} is malformed"))
    }

    /// # Safety
    /// `pad` is one of this frame's landing pads, and expects these values.
    pub unsafe fn land(self, pad: usize, value: usize, selector: isize) -> c_int {
        // SAFETY: the caller's promise. Both CPUs pass them in DWARF registers 0 and 1.
        unsafe {
            _Unwind_SetGR(self, 0, value);
            _Unwind_SetGR(self, 1, selector as usize);
            _Unwind_SetIP(self, pad);
        }
        INSTALL_CONTEXT
    }
}
