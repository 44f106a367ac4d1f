/* A one-word lock that only its owner may unlock. A waiting thread sleeps. */

#ifndef OBJC_MAC_OS_LOCK_H
#define OBJC_MAC_OS_LOCK_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/cdefs.h>

__BEGIN_DECLS

#define OS_LOCK_API_VERSION 20160309

/* All zero is an unlocked lock. */
typedef struct os_unfair_lock_s {
    uint32_t _os_unfair_lock_opaque;
} os_unfair_lock, *os_unfair_lock_t;

#ifdef __cplusplus
#define OS_UNFAIR_LOCK_INIT (os_unfair_lock())
#else
#define OS_UNFAIR_LOCK_INIT ((os_unfair_lock){0})
#endif

/* Stops the program if this thread owns the lock already. */
void os_unfair_lock_lock(os_unfair_lock_t lock);
bool os_unfair_lock_trylock(os_unfair_lock_t lock);
/* Stops the program unless this thread owns the lock. */
void os_unfair_lock_unlock(os_unfair_lock_t lock);

/* Each stops the program if what it asserts of this thread is false. */
void os_unfair_lock_assert_owner(const os_unfair_lock *lock);
void os_unfair_lock_assert_not_owner(const os_unfair_lock *lock);

__END_DECLS

#endif
