/* Made from src/api/hooks.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_HOOKS_H
#define OBJC_API_HOOKS_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Sets the functions that take the place of every forwarding stage after the resolver. They are
 * called as the method would be; the second for a struct returned in memory on x86-64.
 */
void objc_setForwardHandler(void *handler, void *stret_handler);

/**
 * Sets the function that objc_enumerationMutation calls.
 */
void objc_setEnumerationMutationHandler(objc_mutation_handler handler);

/**
 * Reports a collection that changed during a for-in loop: to the handler, or else to a
 * Foundation's function of this name. With neither, stops the program.
 */
void objc_enumerationMutation(id collection);

/**
 * Starts or stops logging each send to msgSends-PID in the temporary directory.
 */
void instrumentObjcMessageSends(BOOL on);

/**
 * Chooses whether an object thrown through __cxa_throw is matched by its class (nonzero) or by
 * its declared type, and returns the previous choice. @throw always matches by class.
 */
int objc_set_apple_compatible_objcxx_exceptions(int by_class);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
