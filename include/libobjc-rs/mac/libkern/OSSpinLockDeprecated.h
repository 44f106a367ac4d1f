/* A one-word lock that any thread may unlock. Despite its name, a waiting thread sleeps. */

#ifndef OBJC_MAC_LIBKERN_OSSPINLOCKDEPRECATED_H
#define OBJC_MAC_LIBKERN_OSSPINLOCKDEPRECATED_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/cdefs.h>

__BEGIN_DECLS

typedef int32_t OSSpinLock;
#define OS_SPINLOCK_INIT 0

void OSSpinLockLock(volatile OSSpinLock *lock);
bool OSSpinLockTry(volatile OSSpinLock *lock);
void OSSpinLockUnlock(volatile OSSpinLock *lock);

__END_DECLS

#endif
