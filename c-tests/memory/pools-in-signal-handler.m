// A signal handler may count objects and use a pool of its own, wherever it interrupts the same.
//
// abi: apple gnustep
// valgrind: no (it delivers signals only between its own blocks of instructions)

#include <signal.h>
#include <sys/time.h>

#include "TestRoot.h"
#include "Tracked.h"

static id object;
static volatile sig_atomic_t ticks;

__attribute__((noinline)) static id returned(void) {
    return objc_retainAutoreleaseReturnValue(object);
}

static void work(void) {
    void *pool = objc_autoreleasePoolPush();
    for (int i = 0; i < 3; i++) {
        objc_retainAutorelease(object);
        objc_release(objc_retainAutoreleasedReturnValue(returned()));
    }
    objc_autoreleasePoolPop(pool);
}

static void tick(int UNUSED number) {
    work();
    ticks++;
}

int main(void) {
    if (ABI_APPLE && sizeof(void *) == 4) {
        skip_test("an Apple-ABI count is under a lock on this CPU");
    }
    object = [Tracked new];
    void *outer = objc_autoreleasePoolPush();
    work();
    signal(SIGALRM, tick);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 100}, {0, 100}}, NULL);
    while (ticks < scaled(3000)) {
        work();
    }
    signal(SIGALRM, SIG_IGN);
    objc_autoreleasePoolPop(outer);
    CHECK_EQ([object retainCount], 1);
    [object release];
}
