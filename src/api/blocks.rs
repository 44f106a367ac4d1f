//! The blocks runtime.

use super::types::*;
use crate::memory::{block, block_capture, reference};

/// Copies a block to the heap, or retains it if it is there. Balance it with _Block_release.
///
/// # Safety
/// `block` is null or a live block.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn _Block_copy(block: MaybeBlock) -> Untyped {
    block.map(block::copy)
}

/// Gives up a reference to a heap block. Other blocks are left alone.
///
/// # Safety
/// `block` is null or a live block. The caller owns the reference that it gives up.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn _Block_release(block: MaybeBlock) {
    block.into_iter().for_each(block::release);
}

/// Retains a block unless it is being deallocated.
///
/// # Safety
/// `block` is null or a live block.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn _Block_tryRetain(block: MaybeBlock) -> bool {
    block.is_some_and(|block| !block::is_on_heap(block) || reference::root_retain(block, true))
}

/// Whether a heap block's last reference has gone.
///
/// # Safety
/// `block` is null or a live block.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn _Block_isDeallocating(block: MaybeBlock) -> bool {
    block.is_some_and(|block| block::is_on_heap(block) && reference::is_dying(block))
}

/// Whether the compiler recorded the block's types.
///
/// # Safety
/// `block` is null or a live block.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn _Block_has_signature(block: MaybeBlock) -> bool {
    block.and_then(block::signature).is_some()
}

/// The block's type encoding, or null.
///
/// # Safety
/// `block` is null or a live block.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn _Block_signature(block: MaybeBlock) -> LastingString {
    block::signature(block?)
}

/// GNUstep's name for _Block_signature.
///
/// # Safety
/// `block` is null or a live block.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn block_getType_np(block: MaybeBlock) -> LastingString {
    block::signature(block?)
}

/// For a block's copy helper: stores a captured value of the given kind, with a reference.
///
/// # Safety
/// `value` is null or a live block. `to` is a field of the block's copy, and `kind` is the
/// compiler's description of `value`.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn _Block_object_assign(
    to: *mut c_void,
    value: MaybeBlock,
    kind: c_int,
) {
    // SAFETY: the compiler passes a field of the copy, and says what the value is.
    unsafe { put(to.cast::<MaybeBlock>().as_mut(), block_capture::retain(value, kind)) }
}

/// For a block's dispose helper: undoes _Block_object_assign.
///
/// # Safety
/// `value` is null or a live block. `kind` is what `_Block_object_assign` was given for `value`.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn _Block_object_dispose(value: MaybeBlock, kind: c_int) {
    // SAFETY: the compiler says what the value is.
    value.inspect(|&value| unsafe { block_capture::release(value, kind) });
}
