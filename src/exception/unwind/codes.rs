//! The numbers and types that both kinds of unwinder share.

use std::ffi::{c_int, c_void};
use std::ptr::NonNull;

/// The bits of a request's actions.
pub const SEARCH_PHASE: c_int = 1;
pub const HANDLER_FRAME: c_int = 4;
pub const FORCE_UNWIND: c_int = 8;

/// What a personality routine tells the unwinder.
pub type Reply = c_int;
pub const SEARCH_FAILED: Reply = 3;
pub(super) const HANDLER_FOUND: Reply = 6;
pub(super) const INSTALL_CONTEXT: Reply = 7;
pub(super) const CONTINUE_UNWIND: Reply = 8;

/// Deletes an exception, given a reason and its header.
pub type Cleanup = unsafe extern "C-unwind" fn(c_int, NonNull<c_void>);
