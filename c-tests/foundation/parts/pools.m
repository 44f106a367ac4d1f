// @autoreleasepool and NSAutoreleasePool are one stack, whichever side autoreleases.

#import "cases.h"

// Foundation's own code autoreleases the array.
static void autorelease_in_foundation(void) {
    [[NSArray arrayWithObject:[Tracked new]].lastObject checkAlive];
}

static void autorelease_in_arc(void) {
    __autoreleasing Tracked *object = [Tracked new];
    [object checkAlive];
}

static void nest_pools(UNUSED int index) {
    @autoreleasepool {
        autorelease_in_foundation();
        autorelease_in_arc();
    }
}

void test_pools(void) {
    int before = [Tracked live];
    @autoreleasepool {
        autorelease_in_foundation();
        @autoreleasepool {
            autorelease_in_arc();
            autorelease_in_foundation();
            CHECK_EQ([Tracked live], before + 3);
        }
        CHECK_EQ([Tracked live], before + 1);
    }
    CHECK_EQ([Tracked live], before);

    @autoreleasepool {
        with_foundation_pool(autorelease_in_arc);
        CHECK_EQ([Tracked live], before);
    }

    run_threads(3, nest_pools);
    CHECK_EQ([Tracked live], before);
}
