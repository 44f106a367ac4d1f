// While one thread runs +initialize, others wait for that class and for no other.

#include "TestRoot.h"

enum { THREADS = 4 };

static int arrived, runs, finished;

@interface Unrelated : TestRoot
@end

@implementation Unrelated
@end

static void *use_unrelated_class(UNUSED void *argument) {
    return [Unrelated class];
}

@interface Slow : TestRoot
@end

@implementation Slow
+ (int)isReady {
    return flag_is_set(&finished);
}
+ (void)initialize {
    increment(&runs);
    // If this send filled the cache, the other threads would slip through it.
    CHECK(![self isReady]);
    CHECK_EQ(join_thread(start_thread(use_unrelated_class, NULL)), objc_getClass("Unrelated"));
    while (__atomic_load_n(&arrived, __ATOMIC_SEQ_CST) < THREADS) {
        usleep(100);
    }
    // Gives a thread that does not wait the time to be caught.
    usleep(20000);
    set_flag(&finished);
}
@end

static void ask(UNUSED int index) {
    increment(&arrived);
    CHECK([Slow isReady]);
}

int main(void) {
    run_threads(THREADS, ask);
    CHECK_EQ(runs, 1);
    return 0;
}
