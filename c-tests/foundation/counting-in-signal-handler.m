// A signal handler may retain and release a live object, whatever weak references there are.
//
// abi: foundation
// flags: -fno-objc-arc
// debug: never (the handler runs while the interrupted code holds a lock, which that build forbids)
// valgrind: no (it delivers signals only between its own blocks of instructions)

#include <signal.h>
#include <sys/time.h>

#import "parts/own-counts.h"

static id objects[KINDS], references[KINDS];
static volatile sig_atomic_t ticks;

static void count_each(void) {
    for (int i = 0; i < KINDS; i++) {
        if (objects[i]) {
            [[objects[i] retain] release];
            objc_release(objc_retain(objects[i]));
        }
    }
}

static void tick(int UNUSED number) {
    count_each();
    ticks++;
}

int main(void) {
    // The other kinds end in Foundation's own functions, which take a lock on some CPUs.
    objects[0] = [Plain new];
    objects[1] = [KeepsCount new];
    objects[2] = [KeepsCountToo new];
    for (int i = 0; i < KINDS; i++) {
        objc_initWeak(&references[i], objects[i]);
    }
    count_each();
    signal(SIGALRM, tick);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 100}, {0, 100}}, NULL);
    while (ticks < scaled(2000)) {
        count_each();
    }
    signal(SIGALRM, SIG_IGN);
    CHECK_EQ([objects[0] retainCount], 1);
    CHECK_EQ(deaths, 0);
    for (int i = 0; i < KINDS; i++) {
        [objects[i] release];
        CHECK_EQ(references[i], nil);
    }
}
