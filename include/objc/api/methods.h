/* Made from src/api/methods.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_METHODS_H
#define OBJC_API_METHODS_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Finds a method that the class has or inherits, asking its resolver if need be.
 */
Method class_getInstanceMethod(Class cls, SEL selector);

/**
 * Like class_getInstanceMethod, for a class method.
 */
Method class_getClassMethod(Class cls, SEL selector);

/**
 * Returns the class's own methods in a null-terminated array, for the caller to free. Those of
 * categories come before the ones that they replace.
 */
Method *class_copyMethodList(Class cls, unsigned int *count);

/**
 * Adds a method, or overrides an inherited one. Returns NO if the class itself has one of that
 * name. `types` may be null.
 */
BOOL class_addMethod(Class cls, SEL selector, IMP imp, const char *types);

/**
 * Replaces the function of the class's own method and returns the old one, or else adds the
 * method and returns null. A superclass is never changed.
 */
IMP class_replaceMethod(Class cls, SEL selector, IMP imp, const char *types);

/**
 * Like class_addMethod, for one object alone.
 */
BOOL object_addMethod_np(id object, SEL selector, IMP imp, const char *types);

/**
 * Like class_replaceMethod, for one object alone.
 */
IMP object_replaceMethod_np(id object, SEL selector, IMP imp, const char *types);

/**
 * The method's selector.
 */
SEL method_getName(Method method);

/**
 * The method's selector, carrying its types.
 */
SEL method_getTypedSelector_np(Method method);

/**
 * The method's selector and types.
 */
struct objc_method_description *method_getDescription(Method method);

/**
 * The method's function.
 */
IMP method_getImplementation(Method method);

/**
 * Gives the method another function, and returns the old one. Every later send sees it.
 */
IMP method_setImplementation(Method method, IMP imp);

/**
 * Swaps two methods' functions.
 */
void method_exchangeImplementations(Method first, Method second);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
