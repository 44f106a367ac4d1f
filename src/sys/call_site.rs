//! What the code at a return address does with the result.

/// The address of the instruction that follows a call.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct ReturnAddress(usize);

impl ReturnAddress {
    pub fn address(self) -> usize {
        self.0
    }

    /// Whether nothing but one move and one call lie between the two returns.
    #[inline]
    pub fn directly_follows(self, earlier: Self) -> bool {
        // On x86-64 a call through the GOT is one byte longer.
        matches!(self.0.wrapping_sub(earlier.0), 8 | 9)
    }

    /// Whether the compiler has marked the result as going straight to one of `functions`.
    #[cfg(target_arch = "aarch64")]
    pub fn passes_result_to(self, _functions: &[usize]) -> bool {
        const MARKER: u32 = 0xaa1d_03fd; // mov x29, x29
        // SAFETY: an instruction follows every call that returns.
        unsafe { (self.0 as *const u32).read() == MARKER }
    }

    /// Whether the result is handed straight to one of `functions`. A slot that is not yet bound
    /// could lead anywhere, so it does not count.
    #[cfg(target_arch = "x86_64")]
    pub fn passes_result_to(self, functions: &[usize]) -> bool {
        const ENDBR64: &[u8] = &[0xf3, 0x0f, 0x1e, 0xfa];
        let Some(call) = Code(self.0).after(&[0x48, 0x89, 0xc7]) else { return false };
        let slot = call.after(&[0xff, 0x15]).or_else(|| {
            let stub = Code(call.after(&[0xe8])?.relative()).skip(ENDBR64).skip(&[0xf2]);
            stub.after(&[0xff, 0x25])
        });
        slot.is_some_and(|slot| {
            // SAFETY: the instruction is about to read this slot itself.
            let target = unsafe { (slot.relative() as *const usize).read_volatile() };
            functions.contains(&target)
        })
    }
}

/// A place in instructions that are about to run.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
struct Code(usize);

#[cfg(target_arch = "x86_64")]
impl Code {
    fn after(self, prefix: &[u8]) -> Option<Self> {
        // SAFETY: a byte is read only if those before it began a longer instruction.
        let matches = |(at, byte): (usize, &u8)| unsafe { *(at as *const u8) == *byte };
        (self.0..).zip(prefix).all(matches).then_some(Self(self.0 + prefix.len()))
    }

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
