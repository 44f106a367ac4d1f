// A retain and release within -dealloc neither start a second one nor draw a warning.

#include "TestRoot.h"
#include "Tracked.h"
#include "outcome.h"

@interface Clinger : Tracked
@end

@implementation Clinger
- (void)dealloc {
    note("dealloc");
    objc_retain(self);
    objc_retain(self);
    objc_release(self);
    objc_release(self);

    void *pool = objc_autoreleasePoolPush();
    objc_retainAutorelease(self);
    objc_autoreleasePoolPop(pool);
    [super dealloc];
}
@end

static void live_and_die(void) {
    [[Clinger new] release];
}

int main(void) {
    CHECK_STR(stderr_of(live_and_die), "");
    CHECK_NOTES("dealloc");
    CHECK_EQ(live_objects(), 0);
}
