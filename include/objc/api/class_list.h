/* Made from src/api/class_list.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_CLASS_LIST_H
#define OBJC_API_CLASS_LIST_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Returns the class of this name, or else what the class hooks supply, or Nil.
 */
Class objc_getClass(const char *name);

/**
 * Like objc_getClass, but asks only the hooks from objc_setHook_getClass.
 */
Class objc_lookUpClass(const char *name);

/**
 * Like objc_getClass, but stops the program if there is no such class.
 */
Class objc_getRequiredClass(const char *name);

/**
 * Like objc_getClass, for the metaclass.
 */
Class objc_getMetaClass(const char *name);

/**
 * Copies up to `room` classes to `buffer`. With no buffer, or in Apple's dialect, returns how
 * many there are; otherwise how many were copied.
 */
OBJC_NOT_TAIL_CALLED
int objc_getClassList(Class *buffer, int room);

/**
 * Returns all classes in a null-terminated array, for the caller to free.
 */
Class *objc_copyClassList(unsigned int *count);

/**
 * Returns each class in turn, and then Nil. `state` starts as null, and holds memory until Nil has
 * been returned. objc_copyClassList replaces this function of libobjc2's.
 */
Class objc_next_class(void **state);

/**
 * Lets a second name find the class. Returns NO if that name means another class.
 */
BOOL class_registerAlias_np(Class cls, const char *alias);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
