// A token that names no pool of this thread is fatal.

#include "TestRoot.h"
#include "Tracked.h"

#define COMPLAINT FATAL "[Pp]ool"

static void *push_above_objects(void) {
    for (int i = 0; i < 10; i++) {
        [[Tracked new] autorelease];
    }
    return objc_autoreleasePoolPush();
}

static void pop_after_its_outer_pool(void) {
    void *outer = objc_autoreleasePoolPush();
    void *inner = push_above_objects();
    objc_autoreleasePoolPop(outer);
    objc_autoreleasePoolPop(inner);
}

static void *pop(void *token) {
    objc_autoreleasePoolPop(token);
    return NULL;
}

int main(void) {
    int not_a_pool;
    void *pool = objc_autoreleasePoolPush();
    CHECK_ABORTS(COMPLAINT, objc_autoreleasePoolPop(&not_a_pool));
    CHECK_ABORTS(COMPLAINT, pop_after_its_outer_pool());
    CHECK_ABORTS(COMPLAINT, join_thread(start_thread(pop, push_above_objects())));
    objc_autoreleasePoolPop(pool);
}
