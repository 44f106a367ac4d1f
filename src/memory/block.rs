//! Blocks. One that has been copied to the heap has an object's header and count.
//!
//! Programs built by a compiler that has no blocks pass hand-made records in their place, in which
//! only the function is set. Copying and releasing leave those alone.

use super::count::Count;
use super::count_word::CountWord;
use super::foreign;
use super::reference::{self, Owned};
use super::{dispose, storage};
use crate::abi::Imp;
use crate::model::Object;
use crate::model::built_in::BuiltIn;
use crate::sys::log::out_of_memory;
use crate::sys::text::Text;
use crate::sys::word::MALLOC_ALIGNMENT;
use crate::sys::{Finally, cpu, image};
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::*};

pub(super) const ON_HEAP: u32 = 1 << 24;
pub(super) const HAS_HELPERS: u32 = 1 << 25;
const HAS_RESULT_BUFFER: u32 = 1 << 29;
const HAS_SIGNATURE: u32 = 1 << 30;

/// What our heap blocks have in the field that compilers leave zero. A hand-made record's flags
/// may be rubbish, so `ON_HEAP` alone does not show that there is a header.
const HEAP_STAMP: u32 = u32::from_be_bytes(*b"heap");

/// The class of stack blocks that compiled code is bound to, if another library defines it.
pub static FOREIGN_STACK_CLASS: AtomicUsize = AtomicUsize::new(usize::MAX);

#[repr(C)]
struct Layout {
    isa: AtomicUsize,
    flags: AtomicU32,
    stamp: AtomicU32,
    invoke: Imp,
    descriptor: *const Descriptor,
}

const _: () = assert!(std::mem::offset_of!(Layout, invoke) == crate::sys::layout::BLOCK_INVOKE);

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
#[inline(always)]
fn layout(block: Object) -> &'static Layout {
    // SAFETY: every block starts so.
    unsafe { &*(block.address() as *const Layout) }
}

#[inline(always)]
fn has(block: Object, flags: u32) -> bool {
    layout(block).flags.load(Relaxed) & flags != 0
}

/// Whether the block is on the stack, and can be copied.
#[inline(always)]
fn is_on_stack(block: Object) -> bool {
    let class = layout(block).isa.load(Relaxed);
    (class == BuiltIn::StackBlock.class().address() || class == FOREIGN_STACK_CLASS.load(Relaxed))
        && (has(block, HAS_SIGNATURE | HAS_RESULT_BUFFER | HAS_HELPERS) || has_descriptor(block))
}

/// For a block with no flags, which was made by hand. Where gcc built the Foundation, such a record
/// may end before its descriptor, and the Foundation's own `_Block_copy` would leave it alone.
#[cold]
fn has_descriptor(block: Object) -> bool {
    const SIZES: std::ops::Range<usize> = size_of::<Layout>()..1 << 20;
    let descriptor = layout(block).descriptor;
    foreign::ROOTS.get().is_none()
        || descriptor.is_aligned()
            && image::containing(descriptor.addr()).is_some_and(|image| {
                // SAFETY: both words lie in one image.
                image.contains(descriptor.addr() + size_of::<[usize; 2]>() - 1)
                    && unsafe { (*descriptor).reserved == 0 && SIZES.contains(&(*descriptor).size) }
            })
}

#[inline(always)]
pub fn is_on_heap(block: Object) -> bool {
    !block.is_tagged() && layout(block).stamp.load(Relaxed) == HEAP_STAMP
}

pub fn has_result_buffer(block: Object) -> bool {
    cpu::HAS_STRET && has(block, HAS_RESULT_BUFFER) && has(block, HAS_SIGNATURE)
}

/// The block's function, whose first argument is the block.
pub fn code(block: Object) -> Imp {
    layout(block).invoke
}

pub fn signature(block: Object) -> Option<Text> {
    // SAFETY: the flags say which fields the descriptor has.
    has(block, HAS_SIGNATURE).then(|| unsafe {
        let descriptor = layout(block).descriptor;
        match has(block, HAS_HELPERS) {
            true => (*descriptor).signature,
            false => (&raw const (*descriptor).copy).cast::<Option<Text>>().read(),
        }
    })?
}

/// A copy with a header, of `size` bytes that may be a block or a `__block` variable.
///
/// # Safety
/// `original` is that long.
#[inline(always)]
pub(super) unsafe fn heap_copy(original: usize, size: usize) -> Object {
    let copy =
        storage::allocate(size, MALLOC_ALIGNMENT, true).unwrap_or_else(|| out_of_memory(size));
    // SAFETY: the caller's promise, and the copy is as long.
    unsafe { (copy.address() as *mut u8).copy_from_nonoverlapping(original as *const u8, size) };
    copy
}

/// Makes a heap block of the bytes at `original`.
///
/// # Safety
/// Those bytes are a block with a descriptor.
#[inline(always)]
unsafe fn move_to_heap(original: &Layout) -> Object {
    let address = std::ptr::from_ref(original).expose_provenance();
    // SAFETY: the descriptor gives the block's size.
    let copy = unsafe { heap_copy(address, (*original.descriptor).size) };
    layout(copy).isa.store(BuiltIn::HeapBlock.class().address(), Relaxed);
    layout(copy).flags.store(original.flags.load(Relaxed) | ON_HEAP, Relaxed);
    layout(copy).stamp.store(HEAP_STAMP, Relaxed);
    copy
}

#[inline(always)]
fn count(block: Object) -> Option<Count> {
    // SAFETY: `move_to_heap` gave the block a header.
    is_on_heap(block).then(|| Count::Word(CountWord(unsafe { storage::header_word(block) })))
}

/// Copies a stack block to the heap, or retains one that is there. Returns any other unchanged.
#[inline(never)]
pub fn copy(block: Object) -> Object {
    if !is_on_stack(block) {
        count(block).map(|count| count.try_add() || count.retain(block, false));
        return block;
    }
    // SAFETY: the flag says that there are helpers. The copy is freed only if its helper throws,
    // when nothing else has it.
    unsafe {
        let copy = move_to_heap(layout(block));
        if has(block, HAS_HELPERS) {
            let unless_copied = Finally(|| storage::free(copy, true));
            ((*layout(block).descriptor).copy)(copy, block);
            std::mem::forget(unless_copied);
        }
        copy
    }
}

#[inline(never)]
pub fn release(block: Object) {
    if count(block).is_some_and(|count| reference::release_count(block, count)) {
        // SAFETY: that was the heap block's last reference.
        unsafe { destroy(block) };
    }
}

/// # Safety
/// The block is on the heap, and its last reference has gone.
#[inline(always)]
pub unsafe fn destroy(block: Object) {
    // SAFETY: the flag says that there are helpers, and `move_to_heap` allocated the block.
    unsafe {
        if has(block, HAS_HELPERS) {
            ((*layout(block).descriptor).dispose)(block);
        }
        if CountWord(storage::header_word(block)).marks() != 0 {
            dispose::forget(block);
        }
        storage::free(block, true);
    }
}

/// Returns an object with a plain isa that owns `object`, and releases it when it dies itself.
/// It is a heap block that has captured `object`.
pub(super) fn owner_of(object: Owned) -> Object {
    #[repr(C)]
    struct Owner(Layout, Object);
    unsafe extern "C-unwind" fn never_copied(_: Object, _: Object) {}
    unsafe extern "C-unwind" fn release_captured(block: Object) {
        // SAFETY: the block is an `Owner`, which has a reference to its object.
        drop(Owned::adopting(unsafe { (*(block.address() as *const Owner)).1 }));
    }
    let descriptor = &const {
        let (copy, dispose) = (never_copied, release_captured);
        Descriptor { reserved: 0, size: size_of::<Owner>(), copy, dispose, signature: None }
    };
    let invoke = Imp::of(never_copied as *const ());
    let layout =
        Layout { isa: 0.into(), flags: HAS_HELPERS.into(), stamp: 0.into(), invoke, descriptor };
    let owner = Owner(layout, object.into_raw());
    std::ptr::from_ref(&owner).expose_provenance();
    // SAFETY: the descriptor gives the size of the whole owner.
    unsafe { move_to_heap(&owner.0) }
}
