/* Made from src/api/sync.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_SYNC_H
#define OBJC_API_SYNC_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Takes the object's recursive lock. Nil does nothing.
 */
int objc_sync_enter(id object);

/**
 * Leaves the object's lock. Returns OBJC_SYNC_NOT_OWNING_THREAD_ERROR if this thread lacks it.
 */
int objc_sync_exit(id object);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
