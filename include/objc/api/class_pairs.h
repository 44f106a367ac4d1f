/* Made from src/api/class_pairs.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_CLASS_PAIRS_H
#define OBJC_API_CLASS_PAIRS_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Starts a class and its metaclass; a Nil superclass makes a root. Returns Nil if the name is
 * taken, or if the superclass has not been registered.
 */
OBJC_NOT_TAIL_CALLED
Class objc_allocateClassPair(Class superclass, const char *name, size_t extra_bytes);

/**
 * Like objc_allocateClassPair, in the caller's memory: ten words for the class and ten for the
 * metaclass. objc_disposeClassPair does not free them.
 */
OBJC_NOT_TAIL_CALLED
Class objc_initializeClassPair(Class superclass, const char *name, Class cls, Class metaclass);

/**
 * Finishes a class: its name now finds it, and it can gain no more ivars.
 */
void objc_registerClassPair(Class cls);

/**
 * Frees a class that objc_allocateClassPair made. It must have no instances. Any other class,
 * or one with subclasses, is left alone with a warning.
 */
void objc_disposeClassPair(Class cls);

/**
 * Returns a registered sibling of the class, with the same ivars and metaclass, and copies of its
 * instance methods.
 */
Class objc_duplicateClass(Class original, const char *name, size_t extra_bytes);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
