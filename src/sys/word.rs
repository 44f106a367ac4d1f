//! Every fact that depends on the size of a machine word.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::*};

pub const BYTES: usize = size_of::<usize>();
const IS_64_BITS: bool = usize::BITS == 64;

/// The number of low bits that the address of a class, or of the runtime's own data, can use.
pub const ADDRESS_BITS: u32 = if IS_64_BITS { 48 } else { 32 };
/// The bits of a word that no such address uses. A 32-bit word has none.
pub const SPARE_BITS: usize = !(usize::MAX >> (usize::BITS - ADDRESS_BITS));
pub const TOP_BIT: usize = 1 << (usize::BITS - 1);

/// Whether an isa has room for a reference count beside the class.
pub const ISA_HAS_ROOM: bool = SPARE_BITS != 0;
/// Whether a word with `TOP_BIT` set is sure not to be an address.
pub const TOP_BIT_IS_SPARE: bool = SPARE_BITS & TOP_BIT != 0;

/// What `malloc` guarantees.
pub const MALLOC_ALIGNMENT: usize = 2 * BYTES;

/// The word's range divided by the golden ratio. It is odd, so multiplying by it loses nothing.
pub const GOLDEN_RATIO: usize = (0x9e37_79b9_7f4a_7c15_u64 >> (64 - usize::BITS)) as usize;
/// Multiplying by this undoes multiplying by `GOLDEN_RATIO`.
pub const GOLDEN_RATIO_INVERSE: usize =
    if IS_64_BITS { 0xf1de_83e1_9937_733d_u64 as usize } else { 0x144c_bc89 };
const _: () = assert!(GOLDEN_RATIO.wrapping_mul(GOLDEN_RATIO_INVERSE) == 1);

/// Sixty-four atomic bits, in the room of one word of a compiler's structure. On a 32-bit CPU
/// the word points to them. A word that is still zero reads as zero.
#[repr(transparent)]
pub struct WideWord(AtomicUsize);

impl WideWord {
    pub const fn zero() -> Self {
        Self(AtomicUsize::new(0))
    }

    /// Returns what the compiler left in the word, and makes it zero.
    pub fn take_compilers_value(&self) -> usize {
        self.0.swap(0, Relaxed)
    }

    /// Gives the word its first value. Nothing may be stored through `bits` before this.
    pub fn start(&self, value: u64) {
        let word = match IS_64_BITS {
            true => value as usize,
            false => Box::into_raw(Box::new(AtomicU64::new(value))).expose_provenance(),
        };
        self.0.store(word, Release);
    }

    #[inline(always)]
    pub fn bits(&self) -> &AtomicU64 {
        static UNSTARTED: AtomicU64 = AtomicU64::new(0);
        // SAFETY: a 64-bit word is the bits. A narrower one is zero, or points to them.
        unsafe {
            if IS_64_BITS {
                &*self.0.as_ptr().cast()
            } else {
                (self.0.load(Acquire) as *const AtomicU64).as_ref().unwrap_or(&UNSTARTED)
            }
        }
    }

    /// # Safety
    /// `start` was called, and the word is not used again.
    pub unsafe fn finish(&self) {
        if !IS_64_BITS {
            // SAFETY: `start` boxed the bits.
            drop(unsafe { Box::from_raw(self.0.load(Relaxed) as *mut AtomicU64) });
        }
    }
}
