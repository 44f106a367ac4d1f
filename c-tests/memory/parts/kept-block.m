#include "TestRoot.h"
#include "Tracked.h"

static id (^kept)(void);

int main(void) {
    @autoreleasepool {
        id object = [Tracked new];
        __block id shared = [Tracked new];
        kept = ^{ return shared ? object : nil; };
    }
    CHECK_EQ(live_objects(), 2);
    @autoreleasepool {
        [kept() checkAlive];
        CHECK([^{} copy] != nil);
    }
    kept = nil;
    CHECK_EQ(live_objects(), 0);
}
