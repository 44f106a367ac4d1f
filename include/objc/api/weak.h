/* Made from src/api/weak.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_WEAK_H
#define OBJC_API_WEAK_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Makes an uninitialized variable a weak reference, and returns what it holds. A dying object is
 * fatal under Apple's ABI, and stores nil under the others.
 */
id objc_initWeak(id *variable, id object);

/**
 * Like objc_initWeak, but a dying object always stores nil.
 */
id objc_initWeakOrNil(id *variable, id object);

/**
 * Like objc_initWeak, for a variable that is nil or a weak reference already.
 */
id objc_storeWeak(id *variable, id object);

/**
 * Like objc_storeWeak, but a dying object always stores nil.
 */
id objc_storeWeakOrNil(id *variable, id object);

/**
 * Returns the object with a reference for the caller, or nil once its last has gone.
 */
OBJC_RETURNS_RETAINED
id objc_loadWeakRetained(id *variable);

/**
 * Like objc_loadWeakRetained, but the reference is autoreleased.
 */
id objc_loadWeak(id *variable);

/**
 * Makes the uninitialized `to` a weak reference to what `from` refers to.
 */
void objc_copyWeak(id *to, id *from);

/**
 * Like objc_copyWeak, and leaves `from` nil.
 */
void objc_moveWeak(id *to, id *from);

/**
 * Ends a weak reference. Call it before the variable's memory goes.
 */
void objc_destroyWeak(id *variable);

/**
 * Zeroes the weak references to an object. For a class that counts for itself, at its last
 * release. Returns NO for nil.
 */
BOOL objc_delete_weak_refs(id object);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
