/* Made from src/api/objects.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_OBJECTS_H
#define OBJC_API_OBJECTS_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Allocates a zeroed instance with `extra_bytes` after its ivars, and runs its C++ constructors.
 * Returns nil if there is no memory.
 */
OBJC_RETURNS_RETAINED
id class_createInstance(Class cls, size_t extra_bytes);

/**
 * Destroys and frees an instance that the runtime allocated. Returns nil.
 */
id object_dispose(id object);

/**
 * Makes an instance of zeroed, aligned memory that is large enough. Returns nil for a class of
 * GNUstep's ABI, whose instances need a header.
 */
id objc_constructInstance(Class cls, void *memory);

/**
 * Destroys an instance without freeing it, and returns its memory.
 */
void *objc_destructInstance(id object);

/**
 * Copies an object and the `extra_bytes` after its ivars. GNUstep's dialect takes the total size.
 */
OBJC_NOT_TAIL_CALLED
OBJC_RETURNS_RETAINED
id object_copy(id object, size_t extra_bytes);

/**
 * The address of the extra bytes that the object was allocated with.
 */
void *object_getIndexedIvars(id object);

/**
 * The object's class.
 */
Class object_getClass(id object);

/**
 * Gives the object another class, and returns the old one.
 */
Class object_setClass(id object, Class cls);

/**
 * The name of the object's class.
 */
OBJC_NOT_TAIL_CALLED
const char *object_getClassName(id object);

/**
 * Whether the object is a class or a metaclass.
 */
BOOL object_isClass(id object);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
