//! Blocks and their `__block` variables. Those on the heap have an object's header and count.

use super::count_word::CountWord;
use super::{allocate, marks, reference};
use crate::abi::Imp;
use crate::model::built_in::BuiltIn;
use crate::model::{Id, Object};
use crate::sys::log::out_of_memory;
use crate::sys::text::Text;
use crate::sys::{Finally, heap};
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::*, fence};

const ON_HEAP: u32 = 1 << 24;
const HAS_HELPERS: u32 = 1 << 25;
const IS_GLOBAL: u32 = 1 << 28;
const HAS_RESULT_BUFFER: u32 = 1 << 29;
const HAS_SIGNATURE: u32 = 1 << 30;

#[repr(C)]
struct Layout {
    isa: AtomicUsize,
    flags: AtomicU32,
    invoke: Imp,
    descriptor: *const Descriptor,
}

/// The signature takes the helpers' place if there are none.
#[repr(C)]
struct Descriptor {
    reserved: usize,
    size: usize,
    copy: unsafe extern "C-unwind" fn(Object, Object),
    dispose: unsafe extern "C-unwind" fn(Object),
    signature: Option<Text>,
}

/// Callers pass only blocks.
#[inline]
fn layout(block: Object) -> &'static Layout {
    // SAFETY: every block starts so.
    unsafe { &*(block.address() as *const Layout) }
}

#[inline]
fn has(block: Object, flags: u32) -> bool {
    layout(block).flags.load(Relaxed) & flags != 0
}

pub(super) fn is_on_stack(object: Object) -> bool {
    object.try_class() == Some(BuiltIn::StackBlock.class())
}

pub fn is_on_heap(block: Object) -> bool {
    !block.is_tagged() && has(block, ON_HEAP)
}

pub fn has_result_buffer(block: Object) -> bool {
    cfg!(target_arch = "x86_64") && has(block, HAS_RESULT_BUFFER) && has(block, HAS_SIGNATURE)
}

/// The block's function, whose first argument is the block.
pub fn code(block: Object) -> Imp {
    layout(block).invoke
}

pub fn signature(block: Object) -> Option<Text> {
    let descriptor = layout(block).descriptor;
    // SAFETY: the flags say which fields the descriptor has.
    has(block, HAS_SIGNATURE).then(|| unsafe {
        match has(block, HAS_HELPERS) {
            true => (*descriptor).signature,
            false => (&raw const (*descriptor).copy).cast::<Option<Text>>().read(),
        }
    })?
}

/// A copy with a header, of `size` bytes that may be a block or a variable.
///
/// # Safety
/// `original` is that long.
#[inline]
unsafe fn heap_copy(original: usize, size: usize) -> Object {
    let copy =
        allocate::memory(size, heap::MALLOC_ALIGNMENT, true).unwrap_or_else(|| out_of_memory(size));
    // SAFETY: the caller's promise, and the copy is as long.
    unsafe { (copy.address() as *mut u8).copy_from_nonoverlapping(original as *const u8, size) };
    copy
}

#[inline]
pub fn copy(block: Object) -> Object {
    if has(block, ON_HEAP | IS_GLOBAL) {
        if has(block, ON_HEAP) {
            reference::root_retain(block, false);
        }
        return block;
    }
    let Layout { flags, descriptor, .. } = layout(block);
    // SAFETY: the descriptor gives the block's size, and the flag says that it has helpers. The
    // copy is freed only if the helper throws, when nothing else has it.
    unsafe {
        let copy = heap_copy(block.address(), (**descriptor).size);
        layout(copy).isa.store(BuiltIn::HeapBlock.class().address(), Relaxed);
        layout(copy).flags.store(flags.load(Relaxed) | ON_HEAP, Relaxed);
        if has(block, HAS_HELPERS) {
            let unless_copied = Finally(|| allocate::free(copy, true));
            ((**descriptor).copy)(copy, block);
            std::mem::forget(unless_copied);
        }
        copy
    }
}

#[inline]
pub fn release(block: Object) {
    if has(block, ON_HEAP) && reference::release_word(block, count_word(block)) {
        destroy(block);
    }
}

/// For a heap block.
#[inline]
fn count_word(block: Object) -> CountWord<'static> {
    // SAFETY: `copy` gave it a header.
    CountWord(unsafe { block.word(marks::HEADER_WORD) })
}

/// After a heap block's last release.
#[inline(never)]
pub(super) fn destroy(block: Object) {
    // SAFETY: the flag says that there are helpers, and `copy` allocated the block.
    unsafe {
        if has(block, HAS_HELPERS) {
            ((*layout(block).descriptor).dispose)(block);
        }
        if count_word(block).marks() != 0 {
            allocate::leave_tables(block, super::marks::of);
        }
        allocate::free(block, true);
    }
}

/// The start of a `__block` variable. Its helpers follow if it has any.
#[repr(C)]
struct Shared {
    isa: usize,
    /// The variable itself, or its copy on the heap.
    forwarding: AtomicUsize,
    flags: AtomicU32,
    size: u32,
}

#[repr(C)]
struct SharedHelpers {
    keep: unsafe extern "C-unwind" fn(usize, usize),
    destroy: unsafe extern "C-unwind" fn(usize),
}

/// # Safety
/// `address` is that of a `__block` variable.
unsafe fn current_home(address: usize) -> (usize, &'static Shared, Option<&'static SharedHelpers>) {
    // SAFETY: the caller's promise; the flag says whether helpers follow.
    unsafe {
        let home = (*(address as *const Shared)).forwarding.load(Acquire);
        let shared = &*(home as *const Shared);
        let has_helpers = shared.flags.load(Relaxed) & HAS_HELPERS != 0;
        (
            home,
            shared,
            has_helpers.then(|| &*((home + size_of::<Shared>()) as *const SharedHelpers)),
        )
    }
}

/// # Safety
/// `home` is a heap copy, whose header's word is a plain count.
unsafe fn shared_count(home: usize) -> &'static AtomicUsize {
    // SAFETY: the caller's promise.
    unsafe { &*(home.wrapping_add_signed(marks::HEADER_WORD) as *const AtomicUsize) }
}

/// # Safety
/// `address` is that of a `__block` variable.
unsafe fn retain_shared(address: usize) -> usize {
    // SAFETY: the caller's promise, and a variable gives its own size.
    unsafe {
        let (home, shared, helpers) = current_home(address);
        if shared.flags.load(Relaxed) & ON_HEAP != 0 {
            shared_count(home).fetch_add(1, Relaxed);
            return home;
        }
        let copy = heap_copy(home, shared.size as usize).address();
        let moved = &*(copy as *const Shared);
        moved.flags.store(shared.flags.load(Relaxed) | ON_HEAP, Relaxed);
        moved.forwarding.store(copy, Relaxed);
        // One reference is the caller's, and one the stack frame's.
        shared_count(copy).store(2, Relaxed);
        shared.forwarding.store(copy, Release);
        helpers.inspect(|helpers| (helpers.keep)(copy, home));
        copy
    }
}

/// # Safety
/// `address` is that of a `__block` variable, to which the caller has a reference.
unsafe fn release_shared(address: usize) {
    // SAFETY: the caller's promise; the last reference frees what `retain_shared` allocated.
    unsafe {
        let (home, shared, helpers) = current_home(address);
        if shared.flags.load(Relaxed) & ON_HEAP != 0
            && shared_count(home).fetch_sub(1, Release) == 1
        {
            fence(Acquire);
            helpers.inspect(|helpers| (helpers.destroy)(home));
            Object::at(home).inspect(|&copy| allocate::free(copy, true));
        }
    }
}

const FIELD_OBJECT: i32 = 3;
const FIELD_BLOCK: i32 = 7;
const FIELD_SHARED: i32 = 8;
const FIELD_WEAK: i32 = 16;

/// Takes the reference that a copied block needs to a captured value, and returns the value.
///
/// # Safety
/// `kind` is the compiler's description of `value`.
#[inline]
pub unsafe fn capture(value: Id, kind: i32) -> Id {
    match kind {
        FIELD_OBJECT => reference::retain(value),
        FIELD_BLOCK => value.map(copy),
        // SAFETY: the caller's promise.
        _ if kind & !FIELD_WEAK == FIELD_SHARED => unsafe {
            Object::at(retain_shared(value?.address()))
        },
        _ => value,
    }
}

/// Undoes `capture`.
///
/// # Safety
/// As for `capture`.
#[inline]
pub unsafe fn let_go(value: Object, kind: i32) {
    match kind {
        FIELD_OBJECT => reference::release(Some(value)),
        FIELD_BLOCK => release(value),
        // SAFETY: the caller's promise.
        _ if kind & !FIELD_WEAK == FIELD_SHARED => unsafe { release_shared(value.address()) },
        _ => {}
    }
}
