// Atomic properties that several threads set give live objects and whole structures.

#include "TestRoot.h"
#include "Tracked.h"
#include "parts/Holder.h"

static Holder *holder;

static void objects(void) {
    void *pool = objc_autoreleasePoolPush();
    id value = [Tracked new];
    holder.atomicRetained = value;
    holder.atomicCopied = value;
    [value release];
    [holder.atomicRetained checkAlive];
    [holder.atomicCopied checkAlive];
    objc_autoreleasePoolPop(pool);
}

static void structures(long stamp) {
    struct wide wide;
    for (size_t i = 0; i < COUNT_OF(wide.words); i++) {
        wide.words[i] = stamp;
    }
    holder.wide = wide;
    wide = holder.wide;
    for (size_t i = 1; i < COUNT_OF(wide.words); i++) {
        CHECK_EQ(wide.words[i], wide.words[0]);
    }
}

static void set_and_get(int index) {
    for (int round = 0; round < scaled(15000); round++) {
        objects();
        structures(round * 4 + index);
    }
}

int main(void) {
    holder = [Holder new];
    run_threads(4, set_and_get);
    [holder release];
    CHECK_EQ(live_objects(), 0);
}
