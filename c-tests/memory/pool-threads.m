// Each thread has its own pools, which are drained when it ends.

#include "TestRoot.h"
#include "Tracked.h"

static int added;
static int may_end;

static void *leave_a_pool_open(UNUSED void *argument) {
    objc_autoreleasePoolPush();
    [[Tracked newLabelled:"thread"] autorelease];
    set_flag(&added);
    await_flag(&may_end);
    return NULL;
}

static void *use_no_pool(UNUSED void *argument) {
    [[Tracked newLabelled:"poolless"] autorelease];
    pthread_exit(NULL);
}

int main(void) {
    void *pool = objc_autoreleasePoolPush();
    pthread_t thread = start_thread(leave_a_pool_open, NULL);
    await_flag(&added);
    [[Tracked newLabelled:"main"] autorelease];
    objc_autoreleasePoolPop(pool);
    CHECK_NOTES("main");

    set_flag(&may_end);
    join_thread(thread);
    CHECK_NOTES("thread");

    join_thread(start_thread(use_no_pool, NULL));
    CHECK_NOTES("poolless");
}
