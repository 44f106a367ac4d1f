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
        assert!(stack.len().is_multiple_of(8));
        self.stack = stack.as_ptr();
        // SAFETY: the caller's promise; the assembly copies whole words of `stack`.
        unsafe { runtime_call_with_frame(self, code, stack.len(), x87_results) }
    }
}

/// Tells the assembly how many bytes of each vector register can hold an argument.
pub(super) fn measure_vector_width() {
    #[cfg(target_arch = "x86_64")]
    {
        use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

        #[unsafe(export_name = "runtime_vector_width")]
        static WIDTH: AtomicU32 = AtomicU32::new(16);
        /// There are zmm registers, and `xgetbv` can tell when their upper halves are all zero.
        #[unsafe(export_name = "runtime_can_ask_about_zmm")]
        static CAN_ASK: AtomicBool = AtomicBool::new(false);

        if is_x86_feature_detected!("avx512f") {
            WIDTH.store(64, Relaxed);
            let xsave_features = std::arch::x86_64::__cpuid_count(0xd, 1).eax;
            CAN_ASK.store(xsave_features & 1 << 2 != 0, Relaxed);
        } else if is_x86_feature_detected!("avx") {
            WIDTH.store(32, Relaxed);
        }
    }
}
