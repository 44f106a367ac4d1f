//! Every choice among the three runtimes' behaviours that no class can settle.
//! docs/compatibility.md has the same list.

use crate::abi::{Abi, Family};
use crate::sys::text::Text;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

const GCC: u8 = 1;
const GNUSTEP: u8 = 2;
const APPLE: u8 = 4;
const START_OBJECT: u8 = 8;

static SEEN: AtomicU8 = AtomicU8::new(0);

#[inline]
fn seen(bits: u8) -> bool {
    SEEN.load(Relaxed) & bits != 0
}

pub fn note_code(abi: Abi) {
    let bit = match abi.family() {
        Some(Family::Gcc) => GCC,
        Some(Family::Gnustep) => GNUSTEP,
        _ => APPLE,
    };
    SEEN.fetch_or(bit, Relaxed);
}

pub fn note_start_object() {
    SEEN.fetch_or(START_OBJECT, Relaxed);
}

#[inline]
pub fn current() -> Family {
    match () {
        _ if seen(GCC) => Family::Gcc,
        _ if seen(GNUSTEP) => Family::Gnustep,
        _ if seen(APPLE | START_OBJECT) => Family::Apple,
        _ => Family::Gcc,
    }
}

pub fn shows_apple_classes() -> bool {
    seen(APPLE) || !seen(GCC | GNUSTEP)
}

/// Code for GCC's ABI loads an isa inline, and would trip over a count there.
#[inline]
pub fn may_pack_isa() -> bool {
    let seen = SEEN.load(Relaxed);
    seen & GCC == 0 && seen & (APPLE | START_OBJECT) != 0
}

#[inline]
pub fn may_have_packed_isa() -> bool {
    seen(APPLE | START_OBJECT)
}

/// Only GCC's ABI has no handler that needs an object thrown as a C++ exception.
pub fn throws_through_cxx() -> bool {
    seen(GNUSTEP | APPLE)
}

pub fn class_name_of_nil() -> Option<Text> {
    match current() {
        Family::Apple => Some(Text::new(c"nil")),
        Family::Gcc => Some(Text::new(c"Nil")),
        Family::Gnustep => None,
    }
}

pub fn protocol_name_of_nil() -> Option<Text> {
    (current() == Family::Apple).then_some(Text::new(c"nil"))
}

macro_rules! choices {
    ($($name:ident: $families:pat,)*) => {
        $(pub fn $name() -> bool { matches!(current(), $families) })*
    };
}

choices! {
    class_list_returns_total: Family::Apple,
    conformance_is_inherited: Family::Gnustep,
    copy_takes_total_size: Family::Gnustep,
    copied_types_keep_offsets: Family::Gcc,
    descriptions_are_untyped: Family::Apple,
    descriptions_search_adopted: Family::Apple | Family::Gnustep,
    missing_type_is_null: Family::Apple | Family::Gnustep,
    retain_copies_stack_blocks: Family::Gnustep,
    selector_equality_heeds_types: Family::Gnustep,
    unhandled_send_returns_zero: Family::Gnustep,
    unknown_class_is_fatal: Family::Apple | Family::Gcc,
    void_has_size_one: Family::Gcc,
}
