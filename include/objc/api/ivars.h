/* Made from src/api/ivars.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_IVARS_H
#define OBJC_API_IVARS_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Finds an ivar of the class or of a superclass.
 */
Ivar class_getInstanceVariable(Class cls, const char *name);

/**
 * Finds an ivar of the class object itself. There is only the root class's isa.
 */
Ivar class_getClassVariable(Class cls, const char *name);

/**
 * Returns the class's own ivars in a null-terminated array, for the caller to free.
 */
Ivar *class_copyIvarList(Class cls, unsigned int *count);

/**
 * Adds an ivar to a class that is not yet registered. Its alignment is 2 to the `log_alignment`.
 * Any number of ivars may have a null or empty name.
 */
BOOL class_addIvar(Class cls,
                   const char *name,
                   size_t size,
                   uint8_t log_alignment,
                   const char *types);

/**
 * Which of the class's words are strong references, as Apple's ABI records it, or null.
 */
const uint8_t *class_getIvarLayout(Class cls);

/**
 * Which of the class's words are weak references, as Apple's ABI records it, or null.
 */
const uint8_t *class_getWeakIvarLayout(Class cls);

/**
 * Sets what class_getIvarLayout returns, for a class made at run time.
 */
void class_setIvarLayout(Class cls, const uint8_t *layout);

/**
 * Sets what class_getWeakIvarLayout returns, for a class made at run time.
 */
void class_setWeakIvarLayout(Class cls, const uint8_t *layout);

/**
 * Would hide an ivar from a garbage collector. There is none, so like GCC's own this does nothing.
 */
void class_ivar_set_gcinvisible(Class _cls, const char *_name, BOOL _invisible);

/**
 * The ivar's name.
 */
const char *ivar_getName(Ivar ivar);

/**
 * The ivar's type encoding.
 */
const char *ivar_getTypeEncoding(Ivar ivar);

/**
 * The ivar's distance from the start of its object.
 */
ptrdiff_t ivar_getOffset(Ivar ivar);

/**
 * Reads an ivar that holds an object.
 */
id object_getIvar(id object, Ivar ivar);

/**
 * Stores an object in an ivar: strongly or weakly if ARC declared it so, else unretained.
 */
void object_setIvar(id object, Ivar ivar, id value);

/**
 * Like object_setIvar, but stores strongly where the ownership is not known.
 */
void object_setIvarWithStrongDefault(id object, Ivar ivar, id value);

/**
 * Finds a pointer-sized ivar by name and gives its value. For a GNUstep class, gives its address.
 */
Ivar object_getInstanceVariable(id object, const char *name, void **value);

/**
 * Finds a pointer-sized ivar by name and stores `value` as object_setIvar would. For a GNUstep
 * class, copies an ivar of any size from the address `value`.
 */
Ivar object_setInstanceVariable(id object, const char *name, void *value);

/**
 * Finds an ivar by name and stores `value` as object_setIvarWithStrongDefault would.
 */
Ivar object_setInstanceVariableWithStrongDefault(id object, const char *name, void *value);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
