use super::types::*;
use crate::memory::{block, count};

/// Copies a block to the heap, or retains it if it is there. Balance it with _Block_release.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn _Block_copy(block: MaybeBlock) -> Untyped {
    block.map(block::copy)
}

/// Gives up a reference to a heap block. Other blocks are left alone.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn _Block_release(block: MaybeBlock) {
    block.into_iter().for_each(block::release);
}

/// Retains a block unless it is being deallocated.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn _Block_tryRetain(block: MaybeBlock) -> bool {
    block.is_some_and(|block| !block::is_on_heap(block) || count::root_retain(block, true))
}

/// Whether a heap block's last reference has gone.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn _Block_isDeallocating(block: MaybeBlock) -> bool {
    block.is_some_and(|block| block::is_on_heap(block) && count::is_dying(block))
}

/// Whether the compiler recorded the block's types.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn _Block_has_signature(block: MaybeBlock) -> bool {
    block.and_then(block::signature).is_some()
}

/// The block's type encoding, or null.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn _Block_signature(block: MaybeBlock) -> LastingString {
    block::signature(block?)
}

/// GNUstep's name for _Block_signature.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn block_getType_np(block: MaybeBlock) -> LastingString {
    block::signature(block?)
}

/// For a block's copy helper: stores a captured value of the given kind, with a reference.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn _Block_object_assign(
    to: *mut c_void,
    value: MaybeBlock,
    kind: c_int,
) {
    // SAFETY: the compiler passes a field of the copy, and says what the value is.
    unsafe { put(to.cast::<MaybeBlock>().as_mut(), block::capture(value, kind)) }
}

/// For a block's dispose helper: undoes _Block_object_assign.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn _Block_object_dispose(value: MaybeBlock, kind: c_int) {
    // SAFETY: the compiler says what the value is.
    value.inspect(|&value| unsafe { block::let_go(value, kind) });
}
