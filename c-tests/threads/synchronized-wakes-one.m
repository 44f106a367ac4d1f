// Leaving @synchronized wakes one waiter. If it woke all, each entry would cost a sleep a thread.
//
// valgrind: no (its own scheduler sleeps at every switch)

#include <sys/resource.h>

#include "TestRoot.h"

enum { THREADS = 40, ENTRIES = 10 };

static id lock;
static int entries;

static void queue(int UNUSED thread) {
    for (int i = 0; i < ENTRIES; i++) {
        @synchronized(lock) {
            int before = entries;
            usleep(20);
            entries = before + 1;
        }
        usleep(20);
    }
}

int main(void) {
    lock = [TestRoot new];
    run_threads(THREADS, queue);
    CHECK_EQ(entries, THREADS * ENTRIES);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    CHECK(usage.ru_nvcsw / entries < THREADS / 4);
    [lock release];
}
