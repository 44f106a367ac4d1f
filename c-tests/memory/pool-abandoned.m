// Pools that are never popped, as when exceptions leave them, exhaust nothing.
//
// valgrind: no (millions of calls)

#include "TestRoot.h"
#include "Tracked.h"

int main(void) {
    void *outer = objc_autoreleasePoolPush();
    for (int i = 0; i < 9000000; i++) {
        objc_autoreleasePoolPush();
    }
    [[Tracked newLabelled:"outer"] autorelease];
    void *inner = objc_autoreleasePoolPush();
    [[Tracked newLabelled:"inner"] autorelease];
    objc_autoreleasePoolPop(inner);
    CHECK_NOTES("inner");
    objc_autoreleasePoolPop(outer);
    CHECK_NOTES("outer");
}
