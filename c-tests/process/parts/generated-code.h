// Uses the two features for which a runtime might be tempted to write code.

#include "TestRoot.h"

#if ABI_APPLE
@interface Adder : NSObject
@end

@implementation Adder
- (double)add:(double)left to:(int)right {
    return left + right;
}
@end

@interface Relay : NSObject
@end

@implementation Relay
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [[[Adder new] autorelease] methodSignatureForSelector:selector];
}

- (void)forwardInvocation:(NSInvocation *)invocation {
    [invocation invokeWithTarget:[[Adder new] autorelease]];
}
@end
#endif

static void use_block_imps_and_invocations(void) {
    // More than fit in any trampolines that came with the library.
    for (int i = 0; i < 10000; i++) {
        IMP imp = imp_implementationWithBlock(^(UNUSED id self) {
            return i;
        });
        CHECK_EQ(CAST(int (*)(id, SEL), imp)(nil, NULL), i);
    }
#if ABI_APPLE
    @autoreleasepool {
        id relay = [[Relay new] autorelease];
        CHECK([relay add:0.5 to:2] == 2.5);
    }
#endif
}
