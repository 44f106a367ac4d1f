// Full forwarding through the built-in NSInvocation, which only Apple's ABI sees.
#include "harness.h"
#include "root.h"

@interface Adder : Item
- (long)add:(long)left to:(long)right;
@end

@implementation Adder
- (long)add:(long)left to:(long)right {
    return left + right;
}
@end

@interface Relay : Item {
  @public
    Adder *target;
}
@end

@implementation Relay
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [target methodSignatureForSelector:selector];
}

- (void)forwardInvocation:(NSInvocation *)invocation {
    [invocation invokeWithTarget:target];
}
@end

enum { POOL_SIZE = 10 };

static void forward(long count) {
    Relay *relay = [Relay new];
    relay->target = [Adder new];
    for (long i = 0; i < count; i++) {
        @autoreleasepool {
            for (long j = 0; j < POOL_SIZE; j++) {
                CHECK([(Adder *)relay add:i to:j] == i + j);
            }
        }
    }
    release_last(relay->target);
    release_last(relay);
}
CASE(forward, "forward-invocation", .run = forward, .operations = POOL_SIZE)
