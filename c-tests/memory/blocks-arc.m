// Under ARC, blocks keep strong captures, drop weak ones, and can be weakly referenced themselves.
//
// flags: -fobjc-arc -fblocks

#include "TestRoot.h"
#include "Tracked.h"

typedef int (^Probe)(void);

// External, so that the optimiser keeps each store.
Probe probe;
id holder;

static void strong_captures(void) {
    @autoreleasepool {
        id plain = [Tracked new];
        __block id shared = [Tracked new];
        probe = ^{
            [plain checkAlive];
            shared = [Tracked new];
            return live_objects();
        };
    }
    CHECK_EQ(probe(), 2);
    probe = nil;
    CHECK_EQ(live_objects(), 0);
}

static void weak_captures(void) {
    holder = [Tracked new];
    @autoreleasepool {
        __weak id plain = holder;
        __block __weak id shared = holder;
        probe = ^{
            return (plain != nil) + (shared != nil);
        };
    }
    CHECK_EQ(probe(), 2);
    holder = nil;
    CHECK_EQ(probe(), 0);
    probe = nil;
}

static void weak_reference_to_a_block(int value) {
    __weak Probe weak;
    @autoreleasepool {
        probe = ^{
            return value;
        };
        weak = probe;
        CHECK_EQ(weak(), value);
    }
    probe = nil;
    CHECK(weak == nil);
}

int main(void) {
    strong_captures();
    weak_captures();
    weak_reference_to_a_block(3);
}
