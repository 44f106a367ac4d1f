// A token may be popped again, as gnustep-base does to empty a pool that stays in use.

#include "TestRoot.h"
#include "Tracked.h"

int main(void) {
    void *outer = objc_autoreleasePoolPush();
    [[Tracked newLabelled:"outer"] autorelease];

    void *pool = objc_autoreleasePoolPush();
    [[Tracked newLabelled:"first"] autorelease];
    objc_autoreleasePoolPop(pool);
    CHECK_NOTES("first");

    [[Tracked newLabelled:"second"] autorelease];
    objc_autoreleasePoolPop(pool);
    CHECK_NOTES("second");
    objc_autoreleasePoolPop(pool);
    CHECK_NOTES("");

    objc_autoreleasePoolPop(outer);
    CHECK_NOTES("outer");
}
