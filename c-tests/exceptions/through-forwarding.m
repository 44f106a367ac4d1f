// An exception passes out of each forwarding stage and out of NSInvocation, leaking nothing.
//
// abi: apple

#include "TestRoot.h"
#include "Tracked.h"
#include "parts/errors.h"

static id error;

@interface Thrower : NSObject
@end

@implementation Thrower
- (double)divide:(double)dividend by:(double)divisor {
    if (divisor == 0) {
        throw_object(error);
    }
    return dividend / divisor;
}
@end

static enum stage { TARGET, SIGNATURE, FORWARD, INVOKE } failing;

static void reach(enum stage stage) {
    if (stage == failing) {
        throw_object(error);
    }
}

@interface Relay : NSObject
@property(assign) id target;
@end

@implementation Relay
- (id)forwardingTargetForSelector:(SEL)UNUSED selector {
    reach(TARGET);
    return nil;
}

- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    reach(SIGNATURE);
    return [self.target methodSignatureForSelector:selector];
}

- (void)forwardInvocation:(NSInvocation *)invocation {
    reach(FORWARD);
    [invocation invokeWithTarget:self.target];
}
@end

int main(void) {
    @autoreleasepool {
        error = [[Error new] autorelease];
        Relay *relay = [[Relay new] autorelease];
        relay.target = [[Thrower new] autorelease];
        for (int stage = TARGET; stage <= INVOKE; stage++) {
            failing = stage;
            @try {
                [(id)relay divide:1 by:0];
            } @catch (Error *caught) {
                note("%d", stage);
            }
        }
        CHECK_NOTES("0 1 2 3");
        CHECK([(id)relay divide:3 by:2] == 1.5);
    }
    CHECK_EQ(live_objects(), 0);
}
