//! What the code at a return address does with the result.

use super::cpu;

/// The address of the instruction that follows a call. Only the assembly makes one.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct ReturnAddress(usize);

impl ReturnAddress {
    #[inline(always)]
    pub fn address(self) -> usize {
        self.0
    }

    /// Whether nothing but one move and one call lie between the two returns.
    #[inline]
    pub fn directly_follows(self, earlier: usize) -> bool {
        let distance = self.0.wrapping_sub(earlier);
        distance == cpu::HANDSHAKE_DISTANCES[0] || distance == cpu::HANDSHAKE_DISTANCES[1]
    }

    /// Whether the call's result goes straight to one of `functions`.
    #[inline(always)]
    pub fn passes_result_to(self, functions: [usize; 2]) -> bool {
        // SAFETY: the type's invariant.
        unsafe { cpu::passes_result_to(self.0, functions) }
    }
}
