/*
 * os_unfair_lock and OSSpinLock, on a futex.
 *
 * A lock's word is 0 when it is free. Otherwise it holds its owner's number, and the bit WAITERS if
 * a thread may be asleep on it. Only an unlock that sees that bit makes a system call.
 */

#include <errno.h>
#include <libkern/OSSpinLockDeprecated.h>
#include <linux/futex.h>
#include <os/lock.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#define WAITERS 0x80000000u
/* An OSSpinLock does not record which thread owns it. */
#define ANY_THREAD 1u

/* ThreadSanitizer cannot see this library's atomic operations, so it is told of each lock. */
__attribute__((weak)) void __tsan_acquire(void *address);
__attribute__((weak)) void __tsan_release(void *address);

/* Unlike the kernel's thread id, this number stays the same in a forked child. */
static uint32_t this_thread(void) {
    static uint32_t last;
    static _Thread_local uint32_t number;
    while (number == 0) number = __atomic_add_fetch(&last, 1, __ATOMIC_RELAXED) & ~WAITERS;
    return number;
}

static bool is_owner(const os_unfair_lock *lock) {
    uint32_t word = __atomic_load_n(&lock->_os_unfair_lock_opaque, __ATOMIC_RELAXED);
    return (word & ~WAITERS) == this_thread();
}

static void futex(uint32_t *word, int operation, uint32_t value) {
    int saved = errno;
    syscall(SYS_futex, word, operation, value, NULL);
    errno = saved;
}

static bool try_acquire(uint32_t *word, uint32_t owner) {
    if (!__sync_bool_compare_and_swap(word, 0, owner)) return false;
    if (__tsan_acquire) __tsan_acquire(word);
    return true;
}

/* A thread that has slept cannot know whether others still do, so it keeps WAITERS set. */
static void wait_and_acquire(uint32_t *word, uint32_t owner) {
    while (!try_acquire(word, owner | WAITERS)) {
        uint32_t seen = __atomic_load_n(word, __ATOMIC_RELAXED);
        if (seen != 0 && __sync_bool_compare_and_swap(word, seen, seen | WAITERS))
            futex(word, FUTEX_WAIT_PRIVATE, seen | WAITERS);
    }
}

static void release(uint32_t *word) {
    if (__tsan_release) __tsan_release(word);
    if (__atomic_exchange_n(word, 0, __ATOMIC_RELEASE) & WAITERS)
        futex(word, FUTEX_WAKE_PRIVATE, 1);
}

static void require_ownership(const char *function, const os_unfair_lock *lock, bool wanted) {
    if (is_owner(lock) == wanted) return;
    fprintf(stderr, "objc[%d]: %s: this thread %s the lock at %p\n", getpid(), function,
            wanted ? "does not own" : "already owns", (const void *)lock);
    abort();
}

bool os_unfair_lock_trylock(os_unfair_lock_t lock) {
    return try_acquire(&lock->_os_unfair_lock_opaque, this_thread());
}

void os_unfair_lock_lock(os_unfair_lock_t lock) {
    if (try_acquire(&lock->_os_unfair_lock_opaque, this_thread())) return;
    require_ownership(__func__, lock, false);
    wait_and_acquire(&lock->_os_unfair_lock_opaque, this_thread());
}

void os_unfair_lock_unlock(os_unfair_lock_t lock) {
    require_ownership(__func__, lock, true);
    release(&lock->_os_unfair_lock_opaque);
}

void os_unfair_lock_assert_owner(const os_unfair_lock *lock) {
    require_ownership(__func__, lock, true);
}

void os_unfair_lock_assert_not_owner(const os_unfair_lock *lock) {
    require_ownership(__func__, lock, false);
}

bool OSSpinLockTry(volatile OSSpinLock *lock) { return try_acquire((uint32_t *)lock, ANY_THREAD); }

void OSSpinLockLock(volatile OSSpinLock *lock) {
    if (!try_acquire((uint32_t *)lock, ANY_THREAD)) wait_and_acquire((uint32_t *)lock, ANY_THREAD);
}

void OSSpinLockUnlock(volatile OSSpinLock *lock) { release((uint32_t *)lock); }
