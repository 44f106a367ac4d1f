/* Made from src/api/root.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_ROOT_H
#define OBJC_API_ROOT_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * For a root class's +alloc: goes by way of +allocWithZone:.
 */
OBJC_RETURNS_RETAINED
id _objc_rootAlloc(Class cls);

/**
 * For a root class's +allocWithZone:. The zone is ignored.
 */
OBJC_RETURNS_RETAINED
id _objc_rootAllocWithZone(Class cls, void *_zone);

/**
 * For a root class's -init: returns the object.
 */
id _objc_rootInit(id object);

/**
 * For a root class's -dealloc: destroys and frees the object.
 */
void _objc_rootDealloc(id object);

/**
 * For a root class's -retain: counts, and sends no message.
 */
id _objc_rootRetain(id object);

/**
 * Like _objc_rootRetain, but fails once the object is being deallocated.
 */
bool _objc_rootTryRetain(id object);

/**
 * For a root class's -release: counts, and at the last reference sends -dealloc.
 */
void _objc_rootRelease(id object);

/**
 * For a root class's -autorelease.
 */
id _objc_rootAutorelease(id object);

/**
 * For a root class's -retainCount.
 */
size_t _objc_rootRetainCount(id object);

/**
 * Whether the object's last reference has gone.
 */
bool _objc_rootIsDeallocating(id object);

/**
 * GNUstep's name for _objc_rootRetain.
 */
id objc_retain_fast_np(id object);

/**
 * GNUstep's name for _objc_rootRelease.
 */
void objc_release_fast_np(id object);

/**
 * Gives up a reference. At the last, clears weak references and returns YES, for the caller to
 * send -dealloc.
 */
BOOL objc_release_fast_no_destroy_np(id object);

/**
 * The number of references, which is 0 while the object is being deallocated.
 */
size_t object_getRetainCount_np(id object);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
