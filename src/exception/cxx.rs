//! The C++ runtime, if the process has one: libstdc++ or libc++abi. The library links neither.

use super::unwind::cxx_field::{HANDLER_COUNT, NEXT_CAUGHT, TYPE};
use super::unwind::{Header, Personality, RawHeader, gcc_class};
use crate::sys::image::Library;
use crate::sys::text::Str;
use crate::sys::word;
use once_cell::race::OnceBox;
use std::ffi::{CStr, c_int, c_uint, c_void};
use std::ptr::NonNull;

pub type TerminateHandler = extern "C-unwind" fn();
pub type Throw = unsafe extern "C-unwind" fn(
    *mut c_void,
    *const c_void,
    unsafe extern "C-unwind" fn(*mut c_void),
) -> !;

macro_rules! runtime {
    ($($field:ident $symbol:literal: $kind:ty;)*) => {
        /// A static link may have left out any function that the program does not use.
        #[derive(Clone, Copy)]
        #[repr(C)]
        pub(super) struct Runtime { $(pub $field: Option<$kind>),* }

        // Weak references, which also make a linker export a runtime that it links statically.
        std::arch::global_asm!(
            ".pushsection .data.rel.ro, \"aw\", %progbits",
            ".balign 8",
            ".globl runtime_linked_cxx",
            ".hidden runtime_linked_cxx",
            "runtime_linked_cxx:",
            $(concat!(".weak ", $symbol), concat!(".dc.a ", $symbol),)*
            ".popsection",
        );

        impl Runtime {
            fn within(library: Library) -> Self {
                let find = |symbol: &str| library.symbol(CStr::from_bytes_with_nul(symbol.as_bytes()).ok()?);
                // SAFETY: the C++ ABI gives these symbols these types.
                unsafe { Self { $($field: std::mem::transmute::<Option<NonNull<c_void>>, Option<$kind>>(find(concat!($symbol, "\0")))),* } }
            }
        }
    };
}

runtime! {
    personality "__gxx_personality_v0": Personality;
    allocate "__cxa_allocate_exception": extern "C" fn(usize) -> NonNull<c_void>;
    throw "__cxa_throw": Throw;
    rethrow "__cxa_rethrow": extern "C-unwind" fn() -> !;
    begin_catch "__cxa_begin_catch": extern "C" fn(Header) -> usize;
    end_catch "__cxa_end_catch": unsafe extern "C-unwind" fn();
    globals "__cxa_get_globals": extern "C" fn() -> *mut Globals;
    set_terminate "_ZSt13set_terminatePFvvE": extern "C" fn(TerminateHandler) -> Option<TerminateHandler>;
}

unsafe extern "C" {
    safe static runtime_linked_cxx: Runtime;
}

static LOADED_LATER: OnceBox<Runtime> = OnceBox::new();

#[inline]
pub(super) fn runtime() -> &'static Runtime {
    let linked = &runtime_linked_cxx;
    if linked.begin_catch.is_some() { linked } else { LOADED_LATER.get().unwrap_or(linked) }
}

/// For a plug-in, which may bring a C++ runtime that no other image can see.
pub fn look_in(library: Library) {
    if runtime().begin_catch.is_none() && library.symbol(c"__cxa_begin_catch").is_some() {
        LOADED_LATER.get_or_init(|| Box::new(Runtime::within(library)));
    }
}

/// Whether objects can be thrown as C++ exceptions, after a look for the usual libraries. A plug-in
/// whose only Objective-C is a handler may have brought one without calling the runtime.
pub(super) fn can_throw_after_search() -> bool {
    if runtime().begin_catch.is_none() {
        let names = [c"libstdc++.so.6", c"libc++abi.so.1"];
        names.into_iter().filter_map(|name| Library::pin(Str::new(name))).for_each(look_in);
    }
    runtime().allocate.and(runtime().throw).is_some()
}

/// Moves a caught exception to the front of the C++ runtime's list for this thread, on which its
/// `__cxa_end_catch` and `__cxa_rethrow` act. Another stack's handler may have started since.
pub(super) fn make_innermost(header: Header) {
    let (Some(globals), Some(current)) = (runtime().globals, Thrown::current()) else { return };
    let next_of = |header: Header| (header.address() - NEXT_CAUGHT) as *mut usize;
    // SAFETY: the globals are this thread's. They list live exceptions of one runtime, whose
    // headers all lie at one offset. Only the last may be foreign, and it has no link.
    unsafe {
        let first = &raw mut (*globals()).caught;
        let offset = current.0.address() - *first;
        let header_at = |link: *mut usize| {
            NonNull::new(*link as *mut RawHeader).map(|start| Header(start.byte_add(offset)))
        };
        let mut link = first;
        while let Some(Thrown(listed)) = header_at(link).and_then(Thrown::of) {
            if listed == header {
                let start = link.replace(*next_of(header));
                return next_of(header).write(first.replace(start));
            }
            link = next_of(listed);
        }
    }
}

/// A thread's `__cxa_eh_globals`.
#[repr(C)]
pub(super) struct Globals {
    caught: usize,
    uncaught: c_uint,
}

/// The classes of a runtime's exceptions. A dependent one refers to another, which it rethrows.
const LIBSTDCXX: u64 = gcc_class(*b"GNUCC++\0");
const LIBSTDCXX_DEPENDENT: u64 = gcc_class(*b"GNUCC++\x01");
const LIBCXXABI: u64 = u64::from_be_bytes(*b"CLNGC++\0");
const LIBCXXABI_DEPENDENT: u64 = u64::from_be_bytes(*b"CLNGC++\x01");

/// An exception that a C++ runtime allocated.
#[derive(Clone, Copy)]
pub(super) struct Thrown(Header);

impl Thrown {
    #[inline]
    pub fn of(header: Header) -> Option<Self> {
        matches!(header.class(), LIBSTDCXX | LIBSTDCXX_DEPENDENT | LIBCXXABI | LIBCXXABI_DEPENDENT)
            .then_some(Self(header))
    }

    /// Whether it refers to another exception, whose value it shares with any thread.
    pub fn is_dependent(self) -> bool {
        matches!(self.0.class(), LIBSTDCXX_DEPENDENT | LIBCXXABI_DEPENDENT)
    }

    /// The address of the thrown value, and that of its type.
    pub fn value_and_type(self) -> (usize, usize) {
        // SAFETY: these are the two runtimes' layouts.
        let read = |address: usize| unsafe { *(address as *const usize) };
        let header = self.0.address();
        let value = match self.0.class() {
            LIBSTDCXX_DEPENDENT => read(header - TYPE),
            LIBCXXABI_DEPENDENT => read(header - TYPE - word::BYTES),
            _ => header + size_of::<RawHeader>(),
        };
        (value, read(value - size_of::<RawHeader>() - TYPE))
    }

    /// clang's `@finally` for GNUstep rethrows without telling the C++ runtime, which would then
    /// free the exception in flight. This does the bookkeeping of `__cxa_rethrow`.
    pub fn note_raw_rethrow(self) {
        let handlers = (self.0.address() - HANDLER_COUNT) as *mut c_int;
        // SAFETY: the exception is this thread's, as are the globals.
        unsafe {
            if let Some(globals) = runtime().globals.filter(|_| *handlers > 0) {
                *handlers = -*handlers;
                (*globals()).uncaught += 1;
            }
        }
    }

    /// The innermost exception that this thread's C++ handlers have caught.
    pub fn current() -> Option<Self> {
        // SAFETY: the globals are this thread's. A caught exception starts with its runtime's own
        // fields, of which libc++abi has two more, and is long enough to try both places.
        unsafe {
            let caught = Some((*runtime().globals?()).caught).filter(|&caught| caught != 0)?;
            let header = |at: usize| Self::of(Header(NonNull::new((caught + at) as *mut _)?));
            header(TYPE).or_else(|| header(TYPE + 2 * word::BYTES))
        }
    }

    pub fn header(self) -> Header {
        self.0
    }
}
