/* Made from src/api/class_hooks.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_CLASS_HOOKS_H
#define OBJC_API_CLASS_HOOKS_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Sets the function that supplies classes not found by name, and returns the previous one.
 */
objc_get_unknown_class_handler objc_setGetUnknownClassHandler(objc_get_unknown_class_handler handler);

/**
 * Puts a hook at the head of the chain that supplies classes not found by name. `previous` is
 * set, before the hook can run, to the one that it should ask when it has no answer. A
 * hook is not asked again for a name that it is answering on the same thread.
 */
void objc_setHook_getClass(objc_hook_getClass hook, objc_hook_getClass *previous);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
