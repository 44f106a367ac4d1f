// @synchronized is recursive, belongs to one thread, and locks only its own object.

#include <objc/objc-sync.h>

#include "TestRoot.h"

enum { THREADS = 4, MANY = 300 };

static id lock;
static long total;

static void add_up(UNUSED int index) {
    for (int round = 0; round < scaled(20000); round++) {
        @synchronized(lock) {
            long seen = total;
            @synchronized(lock) {
                CHECK_EQ(total, seen);
            }
            total = seen + 1;
        }
    }
}

static void check_exclusion(id object) {
    lock = object;
    total = 0;
    run_threads(THREADS, add_up);
    CHECK_EQ(total, THREADS * scaled(20000));
}

static void *leave_from_elsewhere(void *object) {
    CHECK_EQ(objc_sync_exit(object), OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
    return NULL;
}

static void check_ownership(id object) {
    CHECK_EQ(objc_sync_exit(object), OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
    CHECK_EQ(objc_sync_enter(object), OBJC_SYNC_SUCCESS);
    join_thread(start_thread(leave_from_elsewhere, object));
    CHECK_EQ(objc_sync_exit(object), OBJC_SYNC_SUCCESS);
    CHECK_EQ(objc_sync_exit(object), OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
}

// Holds enough locks that two threads would meet if objects shared them, and leaves out of order.
static void hold_many(UNUSED int index) {
    static int holders;
    static int both_hold;
    id objects[MANY];
    for (int i = 0; i < MANY; i++) {
        objects[i] = [TestRoot new];
        CHECK_EQ(objc_sync_enter(objects[i]), OBJC_SYNC_SUCCESS);
    }
    if (increment(&holders) == 2) {
        set_flag(&both_hold);
    }
    await_flag(&both_hold);
    for (int i = 0; i < MANY; i++) {
        CHECK_EQ(objc_sync_exit(objects[i]), OBJC_SYNC_SUCCESS);
        [objects[i] release];
    }
}

int main(void) {
    id object = [TestRoot new];
    check_exclusion(object);
    check_exclusion([TestRoot class]);
    check_ownership(object);
    run_threads(2, hold_many);
    CHECK_EQ(objc_sync_enter(nil), OBJC_SYNC_SUCCESS);
    CHECK_EQ(objc_sync_exit(nil), OBJC_SYNC_SUCCESS);
    [object release];
}
