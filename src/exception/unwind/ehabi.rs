//! The unwinder of 32-bit ARM's exception handling ABI.
//!
//! It differs from the Itanium ABI's in that a personality routine unwinds its own frame, and must
//! itself remember which frame the search chose. This file presents it in the Itanium ABI's terms.

use super::codes::*;
use crate::sys::cpu::{self, CONTROL_BLOCK, PC, SP, THUMB_BIT};
use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::ptr::NonNull;

/// `_Unwind_Control_Block`.
#[repr(C, align(8))]
pub struct RawHeader {
    pub class: u64,
    cleanup: Cleanup,
    unwinder_cache: Cell<[usize; 5]>,
    /// The stack pointer of the frame that the search chose.
    handler_frame: Cell<usize>,
    personality_caches: Cell<[usize; 9]>,
    /// The function of the frame that is being visited, and its entry in the unwind table.
    function: Cell<usize>,
    entry: Cell<usize>,
    reserved: Cell<[usize; 2]>,
}

const _: () = assert!(size_of::<RawHeader>() == 88);

impl RawHeader {
    pub fn new(class: u64, cleanup: Cleanup) -> Self {
        Self {
            class,
            cleanup,
            unwinder_cache: Cell::default(),
            handler_frame: Cell::default(),
            personality_caches: Cell::default(),
            function: Cell::default(),
            entry: Cell::default(),
            reserved: Cell::default(),
        }
    }
}

/// An exception class as GCC's libraries store it, which here is as characters.
pub const fn gcc_class(name: [u8; 8]) -> u64 {
    u64::from_ne_bytes(name)
}

/// Both C++ runtimes keep these fields at the same distances before the header.
pub mod cxx_field {
    pub const TYPE: usize = 32;
    pub const NEXT_CAUGHT: usize = 16;
    pub const HANDLER_COUNT: usize = 12;
}

/// Whatever a table says, a type entry is an `R_ARM_TARGET2` relocation. On Linux that is the
/// distance to a GOT entry: indirect, relative and one word long.
pub const TYPE_ENCODING: Option<u8> = Some(0x90);

/// A frame that the unwinder is visiting. It is valid until the visitor returns.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Context(pub(super) NonNull<c_void>);

unsafe extern "C" {
    safe fn _Unwind_GetLanguageSpecificData(context: Context) -> usize;
    fn __gnu_unwind_frame(header: NonNull<RawHeader>, context: Context) -> Reply;
}

impl Context {
    fn get(self, register: usize) -> usize {
        // SAFETY: the type's invariant.
        unsafe { cpu::unwound_register(self.0.as_ptr(), register) }
    }

    /// # Safety
    /// The unwinder, or the code that it resumes, expects that value there.
    unsafe fn set(self, register: usize, value: usize) {
        // SAFETY: the caller's promise.
        unsafe { cpu::set_unwound_register(self.0.as_ptr(), register, value) };
    }

    /// The addresses of the function's exception table and of its code.
    pub(super) fn table_and_function(self) -> Option<(usize, usize)> {
        /// An entry of this form names no personality routine, and has no table after it.
        const COMPACT: u32 = 1 << 31;
        // SAFETY: a backtrace or `Request::new` has set the register, and the unwinder the entry.
        let (header, first_word) = unsafe {
            let header = &*(self.get(CONTROL_BLOCK) as *const RawHeader);
            (header, *(header.entry.get() as *const u32))
        };
        (first_word & COMPACT == 0)
            .then(|| (_Unwind_GetLanguageSpecificData(self), header.function.get() & !THUMB_BIT))
    }

    /// An address within the call that the frame is making.
    pub(super) fn call_site(self) -> usize {
        (self.get(PC) & !THUMB_BIT) - 1
    }

    pub(super) fn stack_pointer(self) -> usize {
        self.get(SP)
    }

    pub(super) fn callers_stack_pointer(self) -> Option<usize> {
        // SAFETY: the type's invariant, and a backtrace or `Request::new` has set the register.
        Some(unsafe { cpu::callers_register(self.0.as_ptr(), SP) })
    }
}

pub type Personality = unsafe extern "C-unwind" fn(c_int, NonNull<RawHeader>, Context) -> Reply;

/// Exports a personality routine that gives each `Request` to a function.
macro_rules! personality {
    ($name:ident, $answer:expr) => {
        #[unsafe(no_mangle)]
        unsafe extern "C-unwind" fn $name(
            state: ::std::ffi::c_int,
            header: ::std::ptr::NonNull<RawHeader>,
            context: Context,
        ) -> Reply {
            // SAFETY: the unwinder is the caller.
            unsafe { Request::new(state, header, context) }.map_or_else(Request::go_on, $answer)
        }
    };
}
pub(crate) use personality;

/// The unwinder's question about one frame. Each way of answering it consumes it.
pub struct Request {
    pub actions: c_int,
    pub(super) header: NonNull<RawHeader>,
    pub context: Context,
    state: c_int,
}

impl Request {
    /// Gives an error for a frame that needs only to be unwound: one that a backtrace is passing,
    /// or one whose clean-up has just run.
    ///
    /// # Safety
    /// The unwinder gave these to a personality routine, which has not returned.
    pub unsafe fn new(
        state: c_int,
        header: NonNull<RawHeader>,
        context: Context,
    ) -> Result<Self, Self> {
        const SEARCHING: c_int = 0;
        const UNWINDING: c_int = 1;
        const FORCED: c_int = 8;
        const STEP: c_int = 3;
        // SAFETY: the caller's promise. No call preserves r12, so the frame does not miss it.
        let handler_frame = unsafe {
            context.set(CONTROL_BLOCK, header.as_ptr().expose_provenance());
            header.as_ref().handler_frame.get()
        };
        let with = |actions| Self { actions, header, context, state };
        match (state & STEP, state & FORCED != 0) {
            (SEARCHING, false) => Ok(with(SEARCH_PHASE)),
            (UNWINDING, true) => Ok(with(FORCE_UNWIND)),
            (UNWINDING, false) if handler_frame == context.get(SP) => Ok(with(HANDLER_FRAME)),
            (UNWINDING, false) => Ok(with(0)),
            _ => Err(with(0)),
        }
    }

    pub fn go_on(self) -> Reply {
        const OK: Reply = 0;
        // SAFETY: both are the unwinder's own.
        match unsafe { __gnu_unwind_frame(self.header, self.context) } {
            OK => CONTINUE_UNWIND,
            failure => failure,
        }
    }

    pub fn found_handler(self) -> Reply {
        // SAFETY: an exception lives throughout its search.
        unsafe { self.header.as_ref() }.handler_frame.set(self.context.get(SP));
        HANDLER_FOUND
    }

    /// # Safety
    /// `pad` is one of this frame's landing pads, and expects these values.
    pub unsafe fn land(self, pad: usize, value: usize, selector: isize) -> Reply {
        // SAFETY: the caller's promise. A pad is of the same instruction set as its function.
        unsafe {
            self.context.set(0, value);
            self.context.set(1, selector as usize);
            self.context.set(PC, pad | self.context.get(PC) & THUMB_BIT);
        }
        INSTALL_CONTEXT
    }

    /// # Safety
    /// `personality` can read this frame's table.
    pub unsafe fn refer_to(self, personality: Personality) -> Reply {
        // SAFETY: the caller's promise, and the arguments are the unwinder's own.
        unsafe { personality(self.state, self.header, self.context) }
    }
}
