// When threads drop the last references together, exactly one of them runs -dealloc.

#include "TestRoot.h"
#include "Tracked.h"

enum { THREADS = 4, OBJECTS = 20000 };

static id objects[OBJECTS];

static void release_all(UNUSED int index) {
    for (int i = 0; i < scaled(OBJECTS); i++) {
        [objects[i] checkAlive];
        objc_release(objects[i]);
    }
}

int main(void) {
    for (int i = 0; i < scaled(OBJECTS); i++) {
        objects[i] = [Tracked new];
        for (int owner = 1; owner < THREADS; owner++) {
            objc_retain(objects[i]);
        }
    }
    run_threads(THREADS, release_all);
    CHECK_EQ(live_objects(), 0);
}
