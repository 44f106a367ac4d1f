//! The values that a block captures, which its helpers hand to the runtime when it is copied.
//!
//! A `__block` variable starts on the stack, and moves to the heap with the first block that is
//! copied. There the word of its header is a plain count of the blocks and the frame that use it.

use super::block::{self, HAS_HELPERS, ON_HEAP};
use super::{reference, storage};
use crate::model::{Id, Object};
use crate::sys::atomic::{AtomicU32, AtomicUsize, Ordering::*, ReplaceIf};
use crate::sys::sanitizer;

/// The start of a `__block` variable. Its helpers follow if it has any.
#[repr(C)]
struct ByReference {
    /// Compilers leave this zero, and our copies on the heap have their own address here.
    isa: AtomicUsize,
    /// The variable itself, or its copy on the heap.
    forwarding: AtomicUsize,
    flags: AtomicU32,
    size: u32,
}

#[repr(C)]
struct Helpers {
    keep: unsafe extern "C-unwind" fn(usize, usize),
    destroy: unsafe extern "C-unwind" fn(usize),
}

/// Where a `__block` variable is now.
struct Home(Object, &'static ByReference);

impl Home {
    /// # Safety
    /// `variable` is a `__block` variable.
    #[inline(always)]
    unsafe fn of(variable: Object) -> Option<Self> {
        // SAFETY: the caller's promise, and the forwarding word leads to another such variable.
        unsafe {
            let home = (*(variable.address() as *const ByReference)).forwarding.load(Acquire);
            Some(Self(Object::at(home)?, &*(home as *const ByReference)))
        }
    }

    #[inline(always)]
    fn helpers(&self) -> Option<&'static Helpers> {
        let address = self.0.address() + size_of::<ByReference>();
        // SAFETY: the flag says that the helpers follow.
        (self.1.flags.load(Relaxed) & HAS_HELPERS != 0).then(|| unsafe { &*(address as *const _) })
    }

    /// Changes the count of a variable that we moved to the heap, and returns the new count.
    #[inline(always)]
    fn add_to_count(&self, change: isize) -> Option<usize> {
        (self.1.isa.load(Relaxed) == self.0.address()).then(|| {
            // SAFETY: `retain` gave the copy a header.
            let count = unsafe { storage::header_word(self.0) };
            loop {
                let old = count.load(Relaxed);
                if count.replace_if(old, old.wrapping_add_signed(change), AcqRel) {
                    break old.wrapping_add_signed(change);
                }
            }
        })
    }

    #[inline(never)]
    fn retain(self) -> Object {
        // One that another blocks runtime moved, before we were loaded, is left alone.
        if self.add_to_count(1).is_some() || self.1.flags.load(Relaxed) & ON_HEAP != 0 {
            return self.0;
        }
        // SAFETY: a variable gives its own size, and its helpers take such a copy.
        unsafe {
            let copy = block::heap_copy(self.0.address(), self.1.size as usize);
            let moved = &*(copy.address() as *const ByReference);
            moved.flags.store(self.1.flags.load(Relaxed) | ON_HEAP, Relaxed);
            moved.isa.store(copy.address(), Relaxed);
            moved.forwarding.store(copy.address(), Relaxed);
            // One reference is the caller's, and one is the stack frame's.
            storage::header_word(copy).store(2, Relaxed);
            self.1.forwarding.store(copy.address(), Release);
            self.helpers().inspect(|helpers| (helpers.keep)(copy.address(), self.0.address()));
            copy
        }
    }

    #[inline(never)]
    fn release(self) {
        sanitizer::release(self.0.address());
        if self.add_to_count(-1) == Some(0) {
            sanitizer::acquire(self.0.address());
            // SAFETY: that was the last reference to what `retain` allocated.
            unsafe {
                self.helpers().inspect(|helpers| (helpers.destroy)(self.0.address()));
                storage::free(self.0, true);
            }
        }
    }
}

/// The compiler's descriptions of a captured value.
const OBJECT: i32 = 3;
const BLOCK: i32 = 7;
const BY_REFERENCE: i32 = 8;
const WEAK: i32 = 16;

/// Takes the reference that a copied block needs to a captured value, and returns the value.
///
/// # Safety
/// `kind` is the compiler's description of `value`.
#[inline(always)]
pub unsafe fn retain(value: Id, kind: i32) -> Id {
    match kind {
        OBJECT => reference::retain(value),
        BLOCK => value.map(block::copy),
        // SAFETY: the caller's promise.
        _ if kind & !WEAK == BY_REFERENCE => unsafe { Home::of(value?) }.map(Home::retain),
        _ => value,
    }
}

/// Undoes `retain`.
///
/// # Safety
/// As for `retain`.
#[inline(always)]
pub unsafe fn release(value: Object, kind: i32) {
    match kind {
        OBJECT => reference::release(Some(value)),
        BLOCK => block::release(value),
        // SAFETY: the caller's promise.
        _ if kind & !WEAK == BY_REFERENCE => _ = unsafe { Home::of(value) }.map(Home::release),
        _ => {}
    }
}
