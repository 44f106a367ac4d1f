//! Methods whose implementation is a block.

use super::types::*;
use crate::abi::Imp;
use crate::encoding::{Type, parse};
use crate::memory::block;
use crate::model::Object;
use crate::sys::{heap, trampoline};

fn block_of(imp: Imp) -> MaybeObject {
    // SAFETY: a trampoline keeps its block alive.
    unsafe { Object::at(trampoline::block(imp.address())?) }
}

/// Returns a method's function that calls a copy of the block. The block takes the receiver and
/// then the method's arguments, but not the selector.
///
/// # Safety
/// `block` is nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn imp_implementationWithBlock(block: MaybeObject) -> MaybeImp {
    let block = block::copy(block?);
    Some(Imp(trampoline::create(block.address(), block::has_result_buffer(block))))
}

/// Returns the block behind a function from imp_implementationWithBlock, or nil for any other.
///
/// # Safety
/// `imp` is null or a function.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn imp_getBlock(imp: MaybeImp) -> MaybeObject {
    block_of(imp?)
}

/// Frees a function from imp_implementationWithBlock, and releases its block. Returns NO for any
/// other.
///
/// # Safety
/// `imp` is null or a function.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn imp_removeBlock(imp: MaybeImp) -> Answer {
    let block = imp
        .and_then(block_of)
        .filter(|_| imp.and_then(|imp| trampoline::remove(imp.address())).is_some());
    block.map(block::release).is_some()
}

/// Returns the types of a method made from the block, for the caller to free. Returns null unless
/// the block's first argument is an object.
///
/// # Safety
/// `block` is nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn block_copyIMPTypeEncoding_np(block: MaybeObject) -> *mut c_char {
    let method_types = || {
        let types = block::signature(block?)?.bytes();
        let [result, own, receiver, ..] = &parse::signature(types).ok()?[..] else { return None };
        let (own_offset, rest) = (&types[own.text.end..own.end], &types[receiver.text.end..]);
        matches!(receiver.kind, Type::Object { .. })
            .then(|| [&types[..result.end], b"@", own_offset, b":", rest].concat())
    };
    method_types().map_or(std::ptr::null_mut(), |types| heap::c_string(&types))
}
