//! Throwing and catching, and the hooks around them.

use super::types::*;
use crate::exception::{Entry, callbacks, catching, matching, throwing};
use std::ffi::c_void;

/// Throws an object.
///
/// # Safety
/// `object` is nil or a live object.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_exception_throw(object: MaybeObject) -> ! {
    throwing::throw(object)
}

/// Throws again what the innermost handler has caught.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_exception_rethrow() -> ! {
    catching::rethrow(&Entry::default())
}

/// Starts a handler, given the unwinder's header, and returns the object that was thrown.
///
/// # Safety
/// `header` is null or an exception in flight.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_begin_catch(header: MaybeHeader) -> MaybeObject {
    catching::begin(header?, &Entry::default())
}

/// Ends the innermost handler.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_end_catch() {
    catching::end(&Entry::default());
}

/// Stops the program for an exception that may not go on.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_terminate() -> ! {
    catching::terminate(&Entry::default())
}

/// Sets the function that is given an uncaught exception, and returns the previous one or null.
///
/// # Safety
/// `handler` is null or a function of the declared type.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_setUncaughtExceptionHandler(
    handler: MaybeUncaughtHandler,
) -> MaybeUncaughtHandler {
    throwing::UNCAUGHT_HANDLER.replace(handler)
}

/// Sets the function that sees each object as it is thrown, and returns the previous one.
///
/// # Safety
/// `preprocessor` is null or a function of the declared type.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_setExceptionPreprocessor(
    preprocessor: MaybePreprocessor,
) -> MaybePreprocessor {
    extern "C-unwind" fn unchanged(object: MaybeObject) -> MaybeObject {
        object
    }
    throwing::PREPROCESSOR.replace(preprocessor).or(Some(unchanged))
}

/// Sets the function that matches exceptions to handlers, and returns the previous one.
///
/// # Safety
/// `matcher` is null or a function of the declared type.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_setExceptionMatcher(matcher: MaybeMatcher) -> MaybeMatcher {
    matching::MATCHER.replace(matcher).or(Some(matching::standard_matcher))
}

/// Has `handler` called, once, as an exception reaches the innermost `@try` that has a `@catch`
/// and encloses this call. Returns a token for removing it, or 0 if there is no such block.
/// An inner `@try` in the same function counts as that block if it catches the same classes.
///
/// # Safety
/// `handler` is null or a function of the declared type. Unless it has run, it is removed before
/// the block ends.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_addExceptionHandler(
    handler: MaybeExceptionHandler,
    context: *mut c_void,
) -> HandlerToken {
    let Some(handler) = handler else { return 0 };
    callbacks::add(Box::new(move || handler(None, context)), &Entry::default())
}

/// Removes a handler that this thread added and that has not run. A token of 0 is ignored.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_removeExceptionHandler(token: HandlerToken) {
    callbacks::remove(token);
}
