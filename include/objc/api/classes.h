/* Made from src/api/classes.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_CLASSES_H
#define OBJC_API_CLASSES_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Puts a hook at the head of the chain that names a class whose metadata has a null name, when
 * its name is first asked for. The result is copied. `previous` is set, before the hook can run,
 * to the one that it should ask about classes that it does not know.
 */
void objc_setHook_lazyClassNamer(objc_hook_lazyClassNamer hook, objc_hook_lazyClassNamer *previous);

/**
 * The class's name, or "nil".
 */
const char *class_getName(Class cls);

/**
 * The superclass, which is Nil for a root class.
 */
Class class_getSuperclass(Class cls);

/**
 * Gives a class another superclass, and returns the old one. Its ivars do not move, so the new
 * superclass must be no larger. Returns Nil if the class is in use and the two roots count
 * references in different ways.
 */
Class class_setSuperclass(Class cls, Class superclass);

/**
 * Whether this is a metaclass.
 */
BOOL class_isMetaClass(Class cls);

/**
 * The size of an instance, in bytes.
 */
size_t class_getInstanceSize(Class cls);

/**
 * The number that class_setVersion last stored, or 0.
 */
int class_getVersion(Class cls);

/**
 * Stores a number with the class, for archivers.
 */
void class_setVersion(Class cls, int version);

/**
 * Makes this the class of every pointer whose low three bits equal `tag`. Returns NO if the tag
 * is not 1 to 7, or is taken.
 */
BOOL objc_registerSmallObjectClass_np(Class cls, size_t tag);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
