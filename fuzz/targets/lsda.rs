//! Exception tables. An input is a two-byte offset into the function, then the table.

#![no_main]

#[path = "../../src/exception/lsda.rs"]
mod lsda;

use lsda::{Action, Memory};

const FUNCTION: usize = 0x40_0000;

struct Slice<'a> {
    start: usize,
    bytes: &'a [u8],
}

impl Memory for Slice<'_> {
    fn byte(&self, address: usize) -> Option<u8> {
        self.bytes.get(address.checked_sub(self.start)?).copied()
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&offset, bytes)) = input.split_first_chunk() else { return };
    let address = FUNCTION + usize::from(u16::from_le_bytes(offset));
    // At either end of the address space, where sums overflow.
    for start in [0, usize::MAX - bytes.len()] {
        let memory = Slice { start, bytes };
        let mut first_offered = None;
        let if_refused = lsda::find(&memory, start, FUNCTION, address, |kind| {
            first_offered.get_or_insert(kind);
            false
        });
        assert!(!matches!(if_refused, Some(Action::Handler { .. })));
        match lsda::find(&memory, start, FUNCTION, address, |_| true) {
            Some(Action::Handler { selector, kind, .. }) => {
                assert!(selector > 0 && first_offered == Some(kind));
            }
            otherwise => assert_eq!((otherwise, first_offered), (if_refused, None)),
        }
    }
});
