//! The types of a method's result and arguments.

use super::types::*;
use crate::encoding::parse::{self, Parameter};
use crate::model::dialect;
use crate::sys::heap;

/// The result's type, then the arguments'. Types that cannot be read give none.
fn parts(method: MaybeMethod) -> Vec<&'static [u8]> {
    let types = method.and_then(|method| method.types()).map_or(&[][..], |types| types.bytes());
    let keeps_offsets = dialect::of_caller().copied_types_keep_offsets;
    let text =
        |it: Parameter| &types[it.text.start..if keeps_offsets { it.end } else { it.text.end }];
    parse::signature(types).unwrap_or_default().into_iter().map(text).collect()
}

/// A copy of one of `parts`. A missing one is `""`, or in some dialects null, though a method's
/// missing result is always `""`.
fn copy(method: MaybeMethod, index: usize) -> *mut c_char {
    let is_result = method.is_some() && index == 0;
    match parts(method).get(index) {
        Some(part) => heap::c_string(part),
        None if !is_result && dialect::of_caller().missing_type_is_null => std::ptr::null_mut(),
        None => heap::c_string(b""),
    }
}

/// # Safety
/// `buffer` is null, or `size` bytes long.
unsafe fn write(method: MaybeMethod, index: usize, buffer: *mut c_char, size: usize) {
    let mut bytes = parts(method).get(index).copied().unwrap_or_default().to_vec();
    bytes.resize(size, 0);
    // SAFETY: the caller's promise.
    unsafe { fill(buffer.cast::<u8>(), size, &bytes) };
}

/// The method's type encoding: the result, the receiver, the selector and the other arguments.
///
/// # Safety
/// `method` is null or a method.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn method_getTypeEncoding(method: MaybeMethod) -> LastingString {
    method?.types()
}

/// The number of arguments, counting the receiver and the selector.
///
/// # Safety
/// `method` is null or a method.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn method_getNumberOfArguments(method: MaybeMethod) -> c_uint {
    parts(method).len().saturating_sub(1) as c_uint
}

/// Returns the result's type, for the caller to free.
///
/// # Safety
/// `method` is null or a method.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn method_copyReturnType(method: MaybeMethod) -> *mut c_char {
    copy(method, 0)
}

/// Returns an argument's type, for the caller to free.
///
/// # Safety
/// `method` is null or a method.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn method_copyArgumentType(
    method: MaybeMethod,
    index: c_uint,
) -> *mut c_char {
    copy(method, index as usize + 1)
}

/// Copies the result's type to `buffer`, as strncpy would.
///
/// # Safety
/// `method` is null or a method. `buffer` is null, or `size` bytes long.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn method_getReturnType(
    method: MaybeMethod,
    buffer: *mut c_char,
    size: usize,
) {
    // SAFETY: the buffer is that long.
    unsafe { write(method, 0, buffer, size) }
}

/// Copies an argument's type to `buffer`, as strncpy would.
///
/// # Safety
/// `method` is null or a method. `buffer` is null, or `size` bytes long.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn method_getArgumentType(
    method: MaybeMethod,
    index: c_uint,
    buffer: *mut c_char,
    size: usize,
) {
    // SAFETY: the buffer is that long.
    unsafe { write(method, index as usize + 1, buffer, size) }
}
