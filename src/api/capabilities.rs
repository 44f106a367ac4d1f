//! GNUstep's test for the runtime's features.

use super::types::*;

/// Returns 1 if the runtime has the feature that an OBJC_CAP_ macro names, and otherwise 0.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_test_capability(capability: c_int) -> c_int {
    // Left out: dispatch by type, low-memory mode, garbage collection,
    // prototypes and libobjc2's tracing hooks.
    matches!(capability, 0..=5 | 8..=11 | 13 | 14 | 16).into()
}
