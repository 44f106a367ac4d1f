// An atomic association that other threads replace and remove is got alive, or not at all.

#include "TestRoot.h"
#include "Tracked.h"

static id owner;

static void set_and_get(int index) {
    for (int round = 0; round < scaled(10000); round++) {
        void *pool = objc_autoreleasePoolPush();
        id value = [Tracked new];
        objc_setAssociatedObject(owner, &owner, value,
                                 index % 2 ? OBJC_ASSOCIATION_COPY : OBJC_ASSOCIATION_RETAIN);
        [value release];
        if (round % 16 == 0) {
            objc_removeAssociatedObjects(owner);
        }
        [objc_getAssociatedObject(owner, &owner) checkAlive];
        objc_autoreleasePoolPop(pool);
    }
}

int main(void) {
    owner = [Tracked new];
    run_threads(4, set_and_get);
    [owner release];
    CHECK_EQ(live_objects(), 0);
}
