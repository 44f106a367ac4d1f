/* Made from src/api/lookup.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_LOOKUP_H
#define OBJC_API_LOOKUP_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Whether instances have a method for the selector. Forwarding does not count.
 */
BOOL class_respondsToSelector(Class cls, SEL selector);

/**
 * The function that a send to an instance would call, which may be one that forwards.
 */
IMP class_getMethodImplementation(Class cls, SEL selector);

/**
 * Like class_getMethodImplementation, for a method that returns a struct in memory.
 */
IMP class_getMethodImplementation_stret(Class cls, SEL selector);

/**
 * The function that a send to this object would call.
 */
IMP object_getMethodImplementation(id object, SEL selector);

/**
 * Sends +initialize to the object's class, unless that has been done.
 */
void objc_send_initialize(id object);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
