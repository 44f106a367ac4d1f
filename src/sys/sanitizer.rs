//! Tells ThreadSanitizer of the ordering that the runtime provides.
//!
//! The runtime is not instrumented, so the sanitizer sees none of its atomic operations. Without
//! these calls it would report races in correct programs.

use std::ffi::c_void;

type Edge = extern "C" fn(usize);
type Annotation = extern "C" fn(*const c_void, i32);

#[repr(C)]
struct Entries {
    acquire: Option<Edge>,
    release: Option<Edge>,
    begin_ignoring: Option<Annotation>,
    end_ignoring: Option<Annotation>,
}

// Weak references, which are null unless the program was built with the sanitizer.
std::arch::global_asm!(
    ".pushsection .data.rel.ro, \"aw\", %progbits",
    ".balign 8",
    ".globl runtime_sanitizer",
    ".hidden runtime_sanitizer",
    ".weak __tsan_acquire, __tsan_release, AnnotateIgnoreWritesBegin, AnnotateIgnoreWritesEnd",
    "runtime_sanitizer:",
    ".dc.a __tsan_acquire, __tsan_release, AnnotateIgnoreWritesBegin, AnnotateIgnoreWritesEnd",
    ".popsection",
);

unsafe extern "C" {
    safe static runtime_sanitizer: Entries;
}

#[inline(always)]
pub fn is_present() -> bool {
    runtime_sanitizer.acquire.is_some()
}

/// Orders what this thread does next after every `release` of `address`.
#[inline]
pub fn acquire(address: usize) {
    runtime_sanitizer.acquire.inspect(|acquire| acquire(address));
}

#[inline]
pub fn release(address: usize) {
    runtime_sanitizer.release.inspect(|release| release(address));
}

/// Hides the runtime's own calls of `malloc` and `memcpy` while it holds a lock. Reporting the
/// lock instead would order unrelated threads, and so hide the program's real races.
pub(super) fn ignore_accesses(is_ignoring: bool) {
    let Entries { begin_ignoring, end_ignoring, .. } = &runtime_sanitizer;
    let annotation = if is_ignoring { begin_ignoring } else { end_ignoring };
    annotation.inspect(|annotate| annotate(std::ptr::null(), 0));
}
