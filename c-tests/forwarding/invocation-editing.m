// -forwardInvocation: may read and change the target, selector, arguments and result.
//
// abi: apple
// flags: -fblocks

#include "TestRoot.h"

@interface Arithmetic : NSObject
@end

@implementation Arithmetic
- (int)add:(int)a to:(int)b {
    return a + b;
}
- (int)multiply:(int)a by:(int)b {
    return a * b;
}
@end

static void (^handle)(NSInvocation *);

@interface Relay : NSObject
@end

@implementation Relay
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [Arithmetic instanceMethodSignatureForSelector:selector];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    handle(invocation);
}
@end

static int int_argument(NSInvocation *invocation, NSInteger index) {
    // The neighbour shows a read that is wider than the type.
    int value[2] = {0, -1};
    [invocation getArgument:value atIndex:index];
    CHECK_EQ(value[1], -1);
    return value[0];
}

int main(void) {
    @autoreleasepool {
        id arithmetic = [[Arithmetic new] autorelease];
        id relay = [[Relay new] autorelease];

        handle = ^(NSInvocation *invocation) {
            CHECK([invocation isKindOfClass:[NSInvocation class]]);
            CHECK_EQ([invocation target], relay);
            CHECK_EQ([invocation selector], @selector(add:to:));
            CHECK_EQ([[invocation methodSignature] numberOfArguments], 4);
            id first;
            [invocation getArgument:&first atIndex:0];
            CHECK_EQ(first, relay);
            int result = int_argument(invocation, 2) - int_argument(invocation, 3);
            [invocation setReturnValue:&result];
        };
        CHECK_EQ([relay add:3 to:4], -1);

        handle = ^(NSInvocation *invocation) {
            int ten = 10;
            [invocation setTarget:arithmetic];
            [invocation setSelector:@selector(multiply:by:)];
            [invocation setArgument:&ten atIndex:3];
            [invocation invoke];
        };
        CHECK_EQ([relay add:3 to:4], 30);

        handle = ^(NSInvocation *invocation) {
            [invocation invokeWithTarget:arithmetic];
            CHECK_EQ([invocation target], arithmetic);
            int result;
            [invocation getReturnValue:&result];
            [invocation setArgument:&result atIndex:2];
            [invocation invoke];
        };
        CHECK_EQ([relay add:3 to:4], 11);

        // A kept invocation outlives the frame of the send, whose result was never set.
        __block NSInvocation *kept;
        handle = ^(NSInvocation *invocation) {
            kept = [invocation retain];
        };
        @autoreleasepool {
            CHECK_EQ([relay multiply:6 by:7], 0);
        }
        [kept invokeWithTarget:arithmetic];
        int result;
        [kept getReturnValue:&result];
        CHECK_EQ(result, 42);
        [kept release];
    }
    return 0;
}
