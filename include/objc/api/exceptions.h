/* Made from src/api/exceptions.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_EXCEPTIONS_H
#define OBJC_API_EXCEPTIONS_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Throws an object.
 */
void objc_exception_throw(id object) OBJC_NORETURN;

/**
 * Throws again what the innermost handler has caught.
 */
void objc_exception_rethrow(void) OBJC_NORETURN;

/**
 * Starts a handler, given the unwinder's header, and returns the object that was thrown.
 */
id objc_begin_catch(void *header);

/**
 * Ends the innermost handler.
 */
void objc_end_catch(void);

/**
 * Stops the program for an exception that may not go on.
 */
void objc_terminate(void) OBJC_NORETURN;

/**
 * Sets the function that is given an uncaught exception, and returns the previous one or null.
 */
objc_uncaught_exception_handler objc_setUncaughtExceptionHandler(objc_uncaught_exception_handler handler);

/**
 * Sets the function that sees each object as it is thrown, and returns the previous one.
 */
objc_exception_preprocessor objc_setExceptionPreprocessor(objc_exception_preprocessor preprocessor);

/**
 * Sets the function that matches exceptions to handlers, and returns the previous one.
 */
objc_exception_matcher objc_setExceptionMatcher(objc_exception_matcher matcher);

/**
 * Has `handler` called, once, as an exception reaches the innermost `@try` that has a `@catch`
 * and encloses this call. Returns a token for removing it, or 0 if there is no such block.
 * An inner `@try` in the same function counts as that block if it catches the same classes.
 */
uintptr_t objc_addExceptionHandler(objc_exception_handler handler, void *context);

/**
 * Removes a handler that this thread added and that has not run. A token of 0 is ignored.
 */
void objc_removeExceptionHandler(uintptr_t token);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
