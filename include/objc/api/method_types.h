/* Made from src/api/method_types.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_METHOD_TYPES_H
#define OBJC_API_METHOD_TYPES_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * The method's type encoding: the result, the receiver, the selector and the other arguments.
 */
const char *method_getTypeEncoding(Method method);

/**
 * The number of arguments, counting the receiver and the selector.
 */
unsigned int method_getNumberOfArguments(Method method);

/**
 * Returns the result's type, for the caller to free.
 */
OBJC_NOT_TAIL_CALLED
char *method_copyReturnType(Method method);

/**
 * Returns an argument's type, for the caller to free.
 */
OBJC_NOT_TAIL_CALLED
char *method_copyArgumentType(Method method, unsigned int index);

/**
 * Copies the result's type to `buffer`, as strncpy would.
 */
OBJC_NOT_TAIL_CALLED
void method_getReturnType(Method method, char *buffer, size_t size);

/**
 * Copies an argument's type to `buffer`, as strncpy would.
 */
OBJC_NOT_TAIL_CALLED
void method_getArgumentType(Method method, unsigned int index, char *buffer, size_t size);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
