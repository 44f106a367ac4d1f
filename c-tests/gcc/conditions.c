// A wait on an objc_condition_t gives up the mutex until a signal or a broadcast.

#include <objc/thr.h>

#include "check.h"

enum { WAITERS = 3 };

static objc_mutex_t mutex;
static objc_condition_t arrived, opened;
static int waiting, is_open, passed;

static void *wait_at_gate(UNUSED void *unused) {
    objc_mutex_lock(mutex);
    waiting++;
    CHECK_EQ(objc_condition_signal(arrived), 0);
    while (!is_open) {
        CHECK_EQ(objc_condition_wait(opened, mutex), 0);
    }
    passed++;
    CHECK_EQ(objc_mutex_unlock(mutex), 0);
    return NULL;
}

static void check_gate(void) {
    pthread_t waiters[WAITERS];
    objc_mutex_lock(mutex);
    for (int i = 0; i < WAITERS; i++) {
        waiters[i] = start_thread(wait_at_gate, NULL);
    }
    while (waiting < WAITERS) {
        CHECK_EQ(objc_condition_wait(arrived, mutex), 0);
    }
    CHECK_EQ(passed, 0);
    is_open = 1;
    CHECK_EQ(objc_condition_broadcast(opened), 0);
    objc_mutex_unlock(mutex);
    for (int i = 0; i < WAITERS; i++) {
        join_thread(waiters[i]);
    }
    CHECK_EQ(passed, WAITERS);
}

// The caller must hold the mutex exactly once.
static void check_refusals(void) {
    CHECK_EQ(objc_condition_wait(opened, mutex), -1);
    objc_mutex_lock(mutex);
    CHECK_EQ(objc_condition_wait(NULL, mutex), -1);
    objc_mutex_lock(mutex);
    CHECK_EQ(objc_condition_wait(opened, mutex), -1);
    CHECK_EQ(objc_mutex_unlock(mutex), 1);
    CHECK_EQ(objc_mutex_unlock(mutex), 0);

    CHECK_EQ(objc_condition_wait(opened, NULL), -1);
    CHECK_EQ(objc_condition_signal(NULL), -1);
    CHECK_EQ(objc_condition_broadcast(NULL), -1);
}

int main(void) {
    mutex = objc_mutex_allocate();
    arrived = objc_condition_allocate();
    opened = objc_condition_allocate();
    check_gate();
    check_refusals();
    CHECK_EQ(objc_condition_deallocate(arrived), 0);
    CHECK_EQ(objc_condition_deallocate(opened), 0);
    objc_mutex_deallocate(mutex);
    return 0;
}
