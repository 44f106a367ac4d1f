//! The bits of an isa that is also its object's count word.
//!
//! Most such objects belong to a class that leaves counting to the runtime. Their isa says so too,
//! which spares each retain and release a look at the class. The runtime cannot find a class's
//! instances, so if such a class is later given its own `-retain`, no isa is believed any more.

use super::flag::{PACKS, PLAIN_COUNTING, UNFINISHED};
use crate::sys::word::{ADDRESS_BITS, ISA_HAS_ROOM};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The isa is the count word.
pub const PACKED: usize = 1;
/// The class had `PLAIN_COUNTING` when the object took it.
pub const PLAIN: usize = if ISA_HAS_ROOM { 1 << (ADDRESS_BITS % usize::BITS) } else { 0 };

/// `PLAIN` for as long as that bit can be believed, and then zero.
static BELIEVED: AtomicUsize = AtomicUsize::new(PLAIN);
name_for_assembly!("runtime_plain_isa_bit", BELIEVED);

/// What a packed isa holds beside a class that has these flags.
#[inline(always)]
pub fn bits_for(flags: usize) -> usize {
    let is_plain = flags & (PACKS | PLAIN_COUNTING | UNFINISHED) == PACKS | PLAIN_COUNTING;
    if is_plain { PACKED | PLAIN } else { PACKED }
}

/// Whether the isa is a count word that the runtime may change without sending a message.
#[inline(always)]
pub fn is_plain(isa: usize) -> bool {
    ISA_HAS_ROOM && isa & BELIEVED.load(Relaxed) != 0
}

/// Makes every retain and release look at the class from now on.
pub fn stop_believing() {
    BELIEVED.store(0, Relaxed);
}

/// Called before a class's flags change.
pub(super) fn note_new_flags(old: usize, new: usize) {
    if bits_for(old) & !bits_for(new) != 0 {
        stop_believing();
    }
}
