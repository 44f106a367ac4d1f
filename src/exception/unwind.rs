//! The system unwinder's interface.

use super::lsda::{self, Action};
use std::cell::UnsafeCell;
use std::ffi::{c_int, c_void};
use std::ptr::NonNull;

pub const SEARCH_PHASE: c_int = 1;
pub const HANDLER_FRAME: c_int = 4;
pub const FORCE_UNWIND: c_int = 8;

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
