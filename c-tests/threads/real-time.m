// A real-time thread that preempts a lower one inside the runtime sleeps until that one is out.
//
// valgrind: no (it schedules threads itself)

#include <objc/objc-arc.h>
#include <sched.h>

#include "TestRoot.h"

static id shared;
static int rounds, is_finished;

static BOOL take_priority(int priority) {
    return pthread_setschedparam(pthread_self(), SCHED_FIFO, &(struct sched_param){priority}) == 0;
}

// Takes each kind of lock that the runtime has.
static void use_locks(void) {
    id weak;
    @synchronized(shared) {
        @synchronized(shared) {
        }
    }
    objc_initWeak(&weak, shared);
    [objc_loadWeakRetained(&weak) release];
    objc_destroyWeak(&weak);
    objc_getAssociatedObject(shared, &shared);
    class_getInstanceVariable([TestRoot class], "isa");
}

static void *low(UNUSED void *unused) {
    CHECK(take_priority(1));
    while (!flag_is_set(&is_finished)) {
        use_locks();
    }
    return NULL;
}

static void *high(UNUSED void *unused) {
    CHECK(take_priority(2));
    while (increment(&rounds) < scaled(300)) {
        usleep(200);
        use_locks();
    }
    set_flag(&is_finished);
    return NULL;
}

int main(void) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    if (sched_setaffinity(0, sizeof one, &one) != 0 || !take_priority(3)) {
        skip_test("real-time scheduling is not permitted");
    }
    shared = [TestRoot new];
    pthread_t threads[] = {start_thread(high, NULL), start_thread(low, NULL)};
    // This thread outranks both, so it can end a process that would otherwise keep its CPU.
    while (!flag_is_set(&is_finished)) {
        int before = __atomic_load_n(&rounds, __ATOMIC_SEQ_CST);
        for (int i = 0; i < 200 && !flag_is_set(&is_finished); i++) {
            usleep(10000);
        }
        CHECK(flag_is_set(&is_finished) || __atomic_load_n(&rounds, __ATOMIC_SEQ_CST) != before);
    }
    join_thread(threads[0]);
    join_thread(threads[1]);
}
