//! A call's argument registers, as the assembly saves and loads them.

use super::layout::*;
use std::ffi::c_void;
use std::mem::offset_of;
use std::ptr::NonNull;

/// Results travel in the first registers of each kind; x87 results take the vectors' places.
#[derive(Default)]
#[repr(C, align(16))]
pub struct Frame {
    pub vectors: [[u8; VECTOR_SIZE]; VECTOR_REGISTERS],
    /// The first of the arguments that did not fit in registers.
    pub stack: *const u8,
    pub integers: [usize; INTEGER_REGISTERS],
}

const _: () = assert!(
    offset_of!(Frame, vectors) == FRAME_VECTORS
        && offset_of!(Frame, stack) == FRAME_STACK
        && offset_of!(Frame, integers) == FRAME_INTEGERS
        && size_of::<Frame>() <= FRAME_SIZE
);

unsafe extern "C-unwind" {
    fn runtime_call_with_frame(frame: &mut Frame, code: NonNull<c_void>, stack: usize, x87: usize);
}

impl Frame {
    /// Calls `code` with these registers and `stack`, and leaves its results here.
    ///
    /// # Safety
    /// The arguments are those that `code` expects, and it returns `x87_results` x87 values.
    pub unsafe fn call(&mut self, code: NonNull<c_void>, stack: &[u8], x87_results: usize) {
        assert!(stack.len().is_multiple_of(size_of::<usize>()));
        self.stack = stack.as_ptr();
        // SAFETY: the caller's promise; the assembly copies whole words of `stack`.
        unsafe { runtime_call_with_frame(self, code, stack.len(), x87_results) }
    }
}
