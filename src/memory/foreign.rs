//! What this folder needs of a Foundation that keeps counts or pools of its own.
//!
//! `foundation/` fills these in when it recognises one. Nothing here knows which it is.

use super::foundation_count::FoundationCount;
use crate::model::{Class, Object};
use crate::sys::hook::Hook;
use once_cell::race::OnceRef;
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicU8, Ordering::*};

/// A Foundation whose root classes allocate, count and free their own instances.
pub struct Roots {
    pub includes: fn(Class) -> bool,
    /// Lets the runtime count for those classes from now on, if it can. It may be called again.
    pub hand_over_counting: fn(),
}

/// A Foundation's autorelease pools, which are objects.
pub struct Pools {
    /// Returns the pool's address, which is its token.
    pub open: fn() -> usize,
    pub close: fn(Object),
    /// Returns its argument.
    pub add: fn(Object) -> Option<Object>,
    /// Whether this thread has one open.
    pub is_open: fn() -> bool,
}

pub static ROOTS: OnceRef<'static, Roots> = OnceRef::new();
/// The assembly tests whether this word is null.
pub static POOLS: OnceRef<'static, Pools> = OnceRef::new();
name_for_assembly!("runtime_foreign_pools", POOLS);

/// Zeroes the weak references that the Foundation itself keeps to an object, if it keeps any.
pub static CLEAR_OWN_WEAK_REFERENCES: Hook<extern "C-unwind" fn(Object)> = Hook::new();

const _: () = assert!(size_of::<OnceRef<Pools>>() == size_of::<usize>());

/// A Foundation leaves its pools to the runtime, so its `-autorelease` calls `objc_autorelease`.
pub static AUTORELEASE_LEADS_BACK: AtomicBool = AtomicBool::new(false);

/// The Foundation that allocates the instances of `class`, if one does.
pub(super) fn allocator_of(class: Class) -> Option<&'static Roots> {
    ROOTS.get().filter(|roots| (roots.includes)(class.root()))
}

/// A Foundation calls `object_setClass` at each birth and each death. While this is zero, that
/// call has nothing to do but store the isa, as in most programs that were built for GCC's runtime.
static CLASS_CHANGES: AtomicU8 = AtomicU8::new(MAY_MATTER);
/// Set until a Foundation that came with the program has been recognised.
const MAY_MATTER: u8 = 1;
/// Set for good once some object may have state that a change of its class must keep.
const MATTER: u8 = 2;

#[inline(always)]
pub fn class_changes_are_plain() -> bool {
    CLASS_CHANGES.load(Relaxed) == 0
}

/// Has no effect once `heed_class_changes` has been called.
pub fn allow_plain_class_changes() {
    CLASS_CHANGES.fetch_and(!MAY_MATTER, Relaxed);
}

/// Must be called before any object is given a shared mark, a packed isa or a count of ours.
#[inline]
pub fn heed_class_changes() {
    if CLASS_CHANGES.load(Relaxed) & MATTER == 0 {
        CLASS_CHANGES.fetch_or(MATTER, Relaxed);
    }
}

static COUNT_OFFSET: AtomicIsize = AtomicIsize::new(0);
static MARKS_OFFSET: AtomicIsize = AtomicIsize::new(0);

/// Says where, from an object's address, its header has a 32-bit count and an unused byte. This
/// must precede any class's `FOUNDATION_COUNT` flag, which publishes it. It fails if it has been
/// told of another layout before.
pub fn set_header_layout(count: isize, marks: isize) -> bool {
    heed_class_changes();
    [(&COUNT_OFFSET, count), (&MARKS_OFFSET, marks)].into_iter().all(|(known, offset)| {
        known.compare_exchange(0, offset, AcqRel, Acquire).unwrap_or_else(|old| old ^ offset) == 0
    })
}

/// # Safety
/// The Foundation allocated the object, and `set_header_layout` has been called.
#[inline(always)]
pub unsafe fn count_of(object: Object) -> FoundationCount<'static> {
    // SAFETY: the caller's promise. Each offset was written once, before the flag that led here,
    // so it may be read as a plain number, which the compiler can drop or fold into an address.
    unsafe {
        let at = |offset: &AtomicIsize| object.address().wrapping_add_signed(*offset.as_ptr());
        FoundationCount {
            extra: &*(at(&COUNT_OFFSET) as *const _),
            marks: &*(at(&MARKS_OFFSET) as *const _),
        }
    }
}
