//! `@synchronized`.

use super::types::*;
use crate::memory::monitor;

const SUCCESS: c_int = 0;
const NOT_OWNER: c_int = -1;

/// Takes the object's recursive lock. Nil does nothing.
///
/// # Safety
/// `object` is nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_sync_enter(object: MaybeObject) -> c_int {
    match object {
        Some(object) => monitor::enter(object.address()),
        None => log_if!(DebugNilSync, "@synchronized(nil) locks nothing"),
    }
    SUCCESS
}

/// Leaves the object's lock. Returns OBJC_SYNC_NOT_OWNING_THREAD_ERROR if this thread lacks it.
///
/// # Safety
/// `object` is nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_sync_exit(object: MaybeObject) -> c_int {
    let Some(object) = object.filter(|object| !monitor::exit(object.address())) else {
        return SUCCESS;
    };
    log_if!(
        DebugSyncErrors,
        "objc_sync_exit: this thread does not hold the lock of {:#x}",
        object.address()
    );
    NOT_OWNER
}
