// A count too large for its field does not wrap, even when threads cross the limit together.
//
// abi: apple gnustep

#include "TestRoot.h"
#include "Tracked.h"

enum { THREADS = 4 };

static id object;
static int share;

static void retain_share(UNUSED int index) {
    for (int i = 0; i < share; i++) {
        // The step back makes the count cross each boundary in both directions.
        objc_retain(object);
        objc_release(object);
        objc_retain(object);
    }
}

static void release_share(UNUSED int index) {
    for (int i = 0; i < share; i++) {
        objc_release(object);
    }
}

int main(void) {
    object = [Tracked new];
    share = scaled(300000);
    run_threads(THREADS, retain_share);
    CHECK_EQ([object retainCount], THREADS * share + 1);
    run_threads(THREADS, release_share);
    CHECK_EQ([object retainCount], 1);
    objc_release(object);
    CHECK_EQ(live_objects(), 0);
}
