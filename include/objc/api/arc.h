/* Made from src/api/arc.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_ARC_H
#define OBJC_API_ARC_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Takes a reference. A class that overrides -retain is sent it.
 */
id objc_retain(id object);

/**
 * Gives up a reference; the last sends -dealloc. A class that overrides -release is sent it.
 */
void objc_release(id object);

/**
 * Gives a reference to the thread's innermost pool.
 */
id objc_autorelease(id object);

/**
 * Keeps an object alive until the thread's innermost pool is popped.
 */
id objc_retainAutorelease(id object);

/**
 * Copies a block to the heap, or retains it if it is there.
 */
id objc_retainBlock(id block);

/**
 * Stores an object, retained, and releases what the variable held. Returns the object.
 */
id objc_storeStrong(id *variable, id object);

/**
 * Opens an autorelease pool on this thread, and returns its token.
 */
void *objc_autoreleasePoolPush(void);

/**
 * Releases what was autoreleased since the push, inner pools included. A token may be popped
 * again; another thread's is fatal.
 */
void objc_autoreleasePoolPop(void *token);

/**
 * The number of objects in this thread's pools.
 */
size_t objc_arc_autorelease_count_np(void);

/**
 * The number of times that the object is in this thread's pools.
 */
size_t objc_arc_autorelease_count_for_object_np(id object);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
