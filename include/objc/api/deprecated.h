/* Made from src/api/deprecated.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_DEPRECATED_H
#define OBJC_API_DEPRECATED_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Empties the method caches of a class, its metaclass and its subclasses, or with Nil of every
 * class. No program needs to, since every change to a method is seen at once.
 */
void _objc_flush_caches(Class cls);

/**
 * An old name of class_getMethodImplementation.
 */
IMP class_lookupMethod(Class cls, SEL selector);

/**
 * An old name of class_respondsToSelector.
 */
BOOL class_respondsToMethod(Class cls, SEL selector);

/**
 * An old name of method_getNumberOfArguments.
 */
unsigned int method_get_number_of_arguments(Method method);

/**
 * Like class_createInstance. The zone is ignored.
 */
OBJC_RETURNS_RETAINED
id class_createInstanceFromZone(Class cls, size_t extra_bytes, void *_zone);

/**
 * Copies an object and the `extra_bytes` after its ivars. The zone is ignored.
 */
OBJC_RETURNS_RETAINED
id object_copyFromZone(id object, size_t extra_bytes, void *_zone);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
