use super::types::*;
use crate::exception::{catching, throwing};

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
    catching::rethrow()
}

/// Starts a handler, given the unwinder's header, and returns the object that was thrown.
///
/// # Safety
/// `header` is null or an exception in flight.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_begin_catch(header: MaybeHeader) -> MaybeObject {
    catching::begin(header?)
}

/// Ends the innermost handler.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_end_catch() {
    catching::end();
}

/// Stops the program for an exception that may not go on.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_terminate() -> ! {
    catching::terminate()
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
    throwing::MATCHER.replace(matcher).or(Some(throwing::standard_matcher))
}
