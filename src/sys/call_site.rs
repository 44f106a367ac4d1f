//! What the code at a return address does with the result.

use super::cpu;

/// The address of the instruction that follows a call. Only the assembly makes one.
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
        cpu::HANDSHAKE_DISTANCES.contains(&self.0.wrapping_sub(earlier.0))
    }

    /// Whether the call's result goes straight to one of `functions`.
    #[inline]
    pub fn passes_result_to(self, functions: &[usize]) -> bool {
        // SAFETY: the type's invariant.
        unsafe { cpu::passes_result_to(self.0, functions) }
    }
}
