// A child forked while other threads are anywhere in the runtime can use all of it.
//
// valgrind: no (each child would report the vanished threads' objects as leaks)

#include "TestRoot.h"
#include "Tracked.h"
#include "workout.h"

static int stop;

static void *keep_busy(void *shared) {
    while (!flag_is_set(&stop)) {
        work_out();
        void *pool = objc_autoreleasePoolPush();
        Athlete *athlete = shared;
        athlete.kit = [[Tracked new] autorelease];
        [athlete.kit checkAlive];
        objc_autoreleasePoolPop(pool);
    }
    return NULL;
}

static void run_child(Athlete *shared) {
    // Enough new objects to meet every stripe of a striped lock.
    Athlete *athletes[200];
    for (size_t i = 0; i < COUNT_OF(athletes); i++) {
        athletes[i] = [Athlete new];
        work_out_memory(athletes[i]);
    }
    work_out_memory(shared);
    work_out();
    _exit(0);
}

int main(void) {
    Athlete *shared = [Athlete new];
    pthread_t first = start_thread(keep_busy, shared);
    pthread_t second = start_thread(keep_busy, shared);
    for (int round = 0; round < 20; round++) {
        pid_t child = fork();
        CHECK(child >= 0);
        if (child == 0) {
            run_child(shared);
        }
        int status;
        CHECK_EQ(waitpid(child, &status, 0), child);
        CHECK_EQ(status, 0);
    }
    set_flag(&stop);
    join_thread(first);
    join_thread(second);
    [shared release];
    CHECK_EQ(live_objects(), 0);
}
