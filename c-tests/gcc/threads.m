// objc_thread_detach sends a message on a new thread, and each thread has its own id and data.
//
// abi: gcc

#include <objc/thr.h>

#include "TestRoot.h"

static objc_thread_t worker_id;
static int finished;

static void finish(UNUSED void *unused) {
    set_flag(&finished);
}

@interface Worker : TestRoot
@end

@implementation Worker
- (void)work:(id)argument {
    CHECK_EQ(argument, [Worker class]);
    worker_id = objc_thread_id();
    CHECK_EQ(objc_thread_get_data(), NULL);
    CHECK_EQ(objc_thread_set_data(self), 0);
    CHECK_EQ(objc_thread_get_data(), self);

    // The key's destructor shows that the thread has ended.
    pthread_key_t key;
    CHECK_EQ(pthread_key_create(&key, finish), 0);
    pthread_setspecific(key, self);
    objc_thread_exit();
    FAIL("objc_thread_exit returned");
}
@end

static void became_multi_threaded(void) {
    note("callback");
}

static void *exit_by_the_runtime(UNUSED void *unused) {
    objc_thread_exit();
    return NULL;
}

// A thread that the runtime did not start may announce itself.
static void *foreign_thread(UNUSED void *unused) {
    objc_thread_add();
    objc_thread_t own = objc_thread_id();
    objc_thread_remove();
    return own;
}

int main(void) {
    static Worker *worker;
    worker = [Worker new];
    CHECK_EQ(objc_set_thread_callback(became_multi_threaded), NULL);
    CHECK_EQ(objc_thread_set_data(&finished), 0);

    for (int round = 0; round < 2; round++) {
        finished = 0;
        objc_thread_t started = objc_thread_detach(@selector(work:), worker, (id)[Worker class]);
        CHECK(started);
        while (!flag_is_set(&finished)) {
            objc_thread_yield();
        }
        CHECK_EQ(worker_id, started);
        CHECK(worker_id != objc_thread_id());
    }
    CHECK_NOTES("callback");
    CHECK_EQ(objc_set_thread_callback(NULL), became_multi_threaded);
    CHECK_EQ(objc_thread_get_data(), &finished);

    objc_thread_t foreign = join_thread(start_thread(foreign_thread, NULL));
    CHECK(foreign && foreign != objc_thread_id());

    // Linux gives ordinary threads one priority only, which can always be set again.
    CHECK_EQ(objc_thread_set_priority(objc_thread_get_priority()), 0);
    CHECK_EQ(join_thread(start_thread(exit_by_the_runtime, NULL)), &__objc_thread_exit_status);
    return 0;
}
