/* Made from src/api/allocation.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_ALLOCATION_H
#define OBJC_API_ALLOCATION_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Like malloc, but stops the program if there is no memory.
 */
void *objc_malloc(size_t size);

/**
 * The same as objc_malloc, as there is no garbage collector.
 */
void *objc_atomic_malloc(size_t size);

/**
 * Like calloc, but stops the program if there is no memory.
 */
void *objc_calloc(size_t count, size_t size);

/**
 * Like realloc, but stops the program if there is no memory.
 */
void *objc_realloc(void *memory, size_t size);

/**
 * The same as free.
 */
void objc_free(void *memory);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
