//! The unwinder of the Itanium C++ ABI, which x86-64 and aarch64 use.

use super::codes::*;
use crate::sys::caller;
use std::cell::UnsafeCell;
use std::ffi::{c_int, c_void};
use std::ptr::NonNull;

/// `struct _Unwind_Exception`.
#[repr(C, align(16))]
pub struct RawHeader {
    pub class: u64,
    cleanup: Cleanup,
    private: UnsafeCell<[usize; 2]>,
}

impl RawHeader {
    pub fn new(class: u64, cleanup: Cleanup) -> Self {
        Self { class, cleanup, private: Default::default() }
    }
}

/// An exception class as GCC's libraries store it.
pub const fn gcc_class(name: [u8; 8]) -> u64 {
    u64::from_be_bytes(name)
}

/// Both C++ runtimes keep these fields at the same distances before the header.
pub mod cxx_field {
    pub const TYPE: usize = 80;
    pub const NEXT_CAUGHT: usize = 48;
    pub const HANDLER_COUNT: usize = 40;
}

/// A table says for itself how its type entries are encoded.
pub const TYPE_ENCODING: Option<u8> = None;

/// A frame that the unwinder is visiting. It is valid until the visitor returns.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Context(pub(super) NonNull<c_void>);

unsafe extern "C" {
    safe fn _Unwind_GetLanguageSpecificData(context: Context) -> usize;
    safe fn _Unwind_GetRegionStart(context: Context) -> usize;
    safe fn _Unwind_GetIPInfo(context: Context, is_exact: &mut c_int) -> usize;
    safe fn _Unwind_GetCFA(context: Context) -> usize;
    fn _Unwind_SetGR(context: Context, register: c_int, value: usize);
    fn _Unwind_SetIP(context: Context, address: usize);
}

impl Context {
    /// The addresses of the function's exception table and of its code.
    #[inline]
    pub(super) fn table_and_function(self) -> Option<(usize, usize)> {
        let table = _Unwind_GetLanguageSpecificData(self);
        (table != 0).then(|| (table, _Unwind_GetRegionStart(self)))
    }

    /// An address within the call that the frame is making.
    #[inline]
    pub(super) fn call_site(self) -> usize {
        let mut is_exact = 0;
        // A return address may lie just past its call site.
        _Unwind_GetIPInfo(self, &mut is_exact) - usize::from(is_exact == 0)
    }

    pub(super) fn stack_pointer(self) -> usize {
        _Unwind_GetCFA(self)
    }

    /// For a personality's context. It walks the stack, which is intact until a pad is entered.
    pub(super) fn callers_stack_pointer(self) -> Option<usize> {
        let (own, mut previous) = (self.stack_pointer(), 0);
        let mut found = None;
        caller::walk_stack(&mut |context| {
            let current = Self(context).stack_pointer();
            found = (std::mem::replace(&mut previous, current) == own).then_some(current);
            found.is_some()
        });
        found
    }
}

pub type Personality =
    unsafe extern "C-unwind" fn(c_int, c_int, u64, NonNull<RawHeader>, Context) -> Reply;

/// Exports a personality routine that gives each `Request` to a function.
macro_rules! personality {
    ($name:ident, $answer:expr) => {
        #[unsafe(no_mangle)]
        unsafe extern "C-unwind" fn $name(
            _version: ::std::ffi::c_int,
            actions: ::std::ffi::c_int,
            _class: u64,
            header: ::std::ptr::NonNull<RawHeader>,
            context: Context,
        ) -> Reply {
            // SAFETY: the unwinder is the caller.
            let request = unsafe { Request::new(actions, header, context) };
            let answer: fn(Request) -> Reply = $answer;
            answer(request)
        }
    };
}
pub(crate) use personality;

/// The unwinder's question about one frame. Each way of answering it consumes it.
pub struct Request {
    pub actions: c_int,
    pub(super) header: NonNull<RawHeader>,
    pub context: Context,
}

impl Request {
    /// # Safety
    /// The unwinder gave these to a personality routine, which has not returned.
    #[inline]
    pub unsafe fn new(actions: c_int, header: NonNull<RawHeader>, context: Context) -> Self {
        Self { actions, header, context }
    }

    pub fn go_on(self) -> Reply {
        CONTINUE_UNWIND
    }

    pub fn found_handler(self) -> Reply {
        HANDLER_FOUND
    }

    /// # Safety
    /// `pad` is one of this frame's landing pads, and expects these values.
    pub unsafe fn land(self, pad: usize, value: usize, selector: isize) -> Reply {
        // SAFETY: the caller's promise. Both CPUs pass them in DWARF registers 0 and 1.
        unsafe {
            _Unwind_SetGR(self.context, 0, value);
            _Unwind_SetGR(self.context, 1, selector as usize);
            _Unwind_SetIP(self.context, pad);
        }
        INSTALL_CONTEXT
    }

    /// # Safety
    /// `personality` can read this frame's table.
    pub unsafe fn refer_to(self, personality: Personality) -> Reply {
        const VERSION: c_int = 1;
        let Self { actions, header, context } = self;
        // SAFETY: the caller's promise, and the arguments are the unwinder's own.
        unsafe { personality(VERSION, actions, (*header.as_ptr()).class, header, context) }
    }
}
