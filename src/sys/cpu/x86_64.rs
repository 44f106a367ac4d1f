//! x86-64.

use std::arch::asm;
use std::ffi::c_void;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU32, AtomicUsize, Ordering::Relaxed};

/// A result buffer travels in rdi, before the receiver.
pub const HAS_STRET: bool = true;

/// Whether an allocator may put a tag in an address's top byte.
pub const HAS_ADDRESS_TAGS: bool = false;

/// The distances between two return addresses that have only one move and one call between them.
/// A call through the GOT is one byte longer than a direct one.
pub const HANDSHAKE_DISTANCES: [usize; 2] = [8, 9];

/// How many bytes of each vector register can hold an argument.
#[unsafe(export_name = "runtime_vector_width")]
static VECTOR_WIDTH: AtomicU32 = AtomicU32::new(16);
/// There are zmm registers, and `xgetbv` can tell when their upper halves are all zero.
#[unsafe(export_name = "runtime_can_ask_about_zmm")]
static CAN_ASK_ABOUT_ZMM: AtomicBool = AtomicBool::new(false);

/// Prepares what the assembly needs to know about this processor.
pub fn detect_features() {
    if is_x86_feature_detected!("avx512f") {
        VECTOR_WIDTH.store(64, Relaxed);
        let xsave_features = std::arch::x86_64::__cpuid_count(0xd, 1).eax;
        CAN_ASK_ABOUT_ZMM.store(xsave_features & 1 << 2 != 0, Relaxed);
    } else if is_x86_feature_detected!("avx") {
        VECTOR_WIDTH.store(32, Relaxed);
    }
}

#[inline]
pub fn thread_pointer() -> usize {
    let pointer;
    // SAFETY: this reads the thread pointer and nothing else.
    unsafe {
        asm!("mov {}, fs:0", out(reg) pointer, options(pure, nomem, nostack, preserves_flags));
    }
    pointer
}

/// Whether a call's result is handed straight to one of `functions`. A GOT slot that is not yet
/// bound could lead anywhere, so it does not count.
///
/// # Safety
/// `address` is where that call returns to.
#[inline(always)]
pub unsafe fn passes_result_to(address: usize, functions: [usize; 2]) -> bool {
    const MOV_RAX_TO_RDI: &[u8] = &[0x48, 0x89, 0xc7];
    const CALL: &[u8] = &[0xe8];
    const CALL_THROUGH_SLOT: &[u8] = &[0xff, 0x15];
    const JUMP_THROUGH_SLOT: &[u8] = &[0xff, 0x25];
    const ENDBR64: &[u8] = &[0xf3, 0x0f, 0x1e, 0xfa];
    const BND: &[u8] = &[0xf2];
    let Some(call) = Code(address).after(MOV_RAX_TO_RDI) else { return false };
    let slot = call.after(CALL_THROUGH_SLOT).or_else(|| {
        Code(call.after(CALL)?.relative()).skip(ENDBR64).skip(BND).after(JUMP_THROUGH_SLOT)
    });
    slot.is_some_and(|slot| {
        // SAFETY: the instruction is about to read this slot itself.
        let target = unsafe { (slot.relative() as *const usize).read_volatile() };
        target == functions[0] || target == functions[1]
    })
}

/// A place in instructions that are about to run.
#[derive(Clone, Copy)]
struct Code(usize);

impl Code {
    #[inline(always)]
    fn after(self, prefix: &[u8]) -> Option<Self> {
        // SAFETY: a byte is read only if those before it began a longer instruction.
        let matches = |at: usize| unsafe { *((self.0 + at) as *const u8) == prefix[at] };
        // No prefix is longer than this. A loop would not be unrolled.
        let agrees = |at| at >= prefix.len() || matches(at);
        (agrees(0) && agrees(1) && agrees(2) && agrees(3)).then_some(Self(self.0 + prefix.len()))
    }

    #[inline(always)]
    fn skip(self, prefix: &[u8]) -> Self {
        self.after(prefix).unwrap_or(self)
    }

    /// The target of the 32-bit displacement that ends an instruction.
    fn relative(self) -> usize {
        // SAFETY: the opcode just matched is followed by a displacement.
        let displacement = unsafe { (self.0 as *const i32).read_unaligned() };
        (self.0 + 4).wrapping_add_signed(displacement as isize)
    }
}

unsafe extern "C" {
    /// The stack's next return address, for each frame that a backtrace visits.
    #[link_name = "_Unwind_GetIP"]
    pub fn next_return_address(context: *mut c_void) -> usize;
}

macro_rules! replace_locally {
    ($function:ident, $atomic:ty, $value:ty, $instruction:literal, $accumulator:tt) => {
        /// A compare-and-swap with no `lock` prefix. It is one instruction, so a signal cannot
        /// divide it, but another thread can.
        #[inline(always)]
        pub fn $function(word: &$atomic, old: $value, new: $value) -> bool {
            // SAFETY: the instruction touches only the word, and jumps to a label of this function.
            unsafe {
                asm!($instruction, "jne {unchanged}", word = in(reg) word.as_ptr(), new = in(reg) new,
                    inout($accumulator) old => _, unchanged = label { return false }, options(nostack));
            }
            true
        }
    };
}

replace_locally!(replace_word_locally, AtomicUsize, usize, "cmpxchg [{word}], {new}", "rax");
replace_locally!(replace_int_locally, AtomicI32, i32, "cmpxchg [{word}], {new:e}", "eax");

/// Makes a client request of Valgrind. On a real CPU the instructions do nothing, and this
/// returns zero.
pub fn ask_valgrind(request: &[usize; 6]) -> usize {
    let mut answer = 0;
    // SAFETY: the rotations add up to whole turns, and Valgrind only reads the request.
    unsafe {
        asm!("rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") request, inout("rdx") answer, options(nostack));
    }
    answer
}
