// os_unfair_lock and OSSpinLock exclude other threads, and the first stops a thread that misuses it.
//
// abi: foundation

#import <libkern/OSAtomic.h>
#import <os/lock.h>
#include <sched.h>

#include "check.h"

enum { THREADS = 4, ROUNDS = 5000 };

static os_unfair_lock unfair = OS_UNFAIR_LOCK_INIT;
static OSSpinLock spin = OS_SPINLOCK_INIT;
static volatile int under_unfair, under_spin;

// Yielding between the read and the write makes other threads wait, even on one core.
static void slow_increment(volatile int *counter) {
    int value = *counter;
    if (value % 500 == 0) sched_yield();
    *counter = value + 1;
}

static void contend(UNUSED int index) {
    for (int round = 0; round < ROUNDS; round++) {
        os_unfair_lock_lock(&unfair);
        slow_increment(&under_unfair);
        os_unfair_lock_unlock(&unfair);
        OSSpinLockLock(&spin);
        slow_increment(&under_spin);
        OSSpinLockUnlock(&spin);
    }
}

static void find_both_taken(UNUSED int index) {
    os_unfair_lock_assert_not_owner(&unfair);
    CHECK(!os_unfair_lock_trylock(&unfair));
    CHECK(!OSSpinLockTry(&spin));
    OSSpinLockUnlock(&spin);
}

int main(void) {
    run_threads(THREADS, contend);
    CHECK_EQ(under_unfair, THREADS * ROUNDS);
    CHECK_EQ(under_spin, THREADS * ROUNDS);

    CHECK(os_unfair_lock_trylock(&unfair) && OSSpinLockTry(&spin));
    os_unfair_lock_assert_owner(&unfair);
    run_threads(1, find_both_taken);
    CHECK(OSSpinLockTry(&spin));

    // These run in forked children, which still own what their parent did.
    CHECK_ABORTS(FATAL "already owns the lock", os_unfair_lock_lock(&unfair));
    os_unfair_lock_unlock(&unfair);
    CHECK_ABORTS(FATAL "does not own the lock", os_unfair_lock_unlock(&unfair));
}
