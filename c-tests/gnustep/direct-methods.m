// A direct method is called without a send, yet its class is initialized first, on every thread.
//
// abi: gnustep-2.2

#include "TestRoot.h"

#define DIRECT __attribute__((objc_direct))

static int initialized;

@interface Meter : TestRoot
+ (int)timesInitialized DIRECT;
- (int)doubled:(int)number DIRECT;
@end

@implementation Meter
+ (void)initialize {
    CHECK_EQ([Meter timesInitialized], 0);
    // Long enough for the other threads to arrive, and to find the class not yet ready.
    usleep(50000);
    increment(&initialized);
}
+ (int)timesInitialized {
    return __atomic_load_n(&initialized, __ATOMIC_SEQ_CST);
}
- (int)doubled:(int)number {
    return number * 2;
}
@end

static void ask(int index) {
    usleep(index * 5000);
    CHECK_EQ([Meter timesInitialized], 1);
}

int main(void) {
    run_threads(4, ask);

    Meter *meter = [Meter new];
    CHECK_EQ([meter doubled:21], 42);
    [meter release];
    meter = nil;
    CHECK_EQ([meter doubled:21], 0);
    CHECK_EQ([Meter timesInitialized], 1);
    return 0;
}
