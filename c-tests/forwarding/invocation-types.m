// Every kind of argument and result passes through an NSInvocation and out again.
//
// abi: apple

#include "Calculator.h"
#include "TestRoot.h"

static Calculator *calculator;
static int forwarded;

// Reads every argument and the result out and writes them into a second invocation, so that the
// accessors are tried with each type as well.
static void forward_by_copy(NSInvocation *original) {
    NSMethodSignature *signature = [original methodSignature];
    NSInvocation *copy = [NSInvocation invocationWithMethodSignature:signature];
    _Alignas(16) char value[sizeof(Big) + sizeof(Rect)];
    for (NSUInteger i = 1; i < [signature numberOfArguments]; i++) {
        [original getArgument:value atIndex:i];
        [copy setArgument:value atIndex:i];
    }
    [copy invokeWithTarget:calculator];
    if ([signature methodReturnLength] > 0) {
        [copy getReturnValue:value];
        [original setReturnValue:value];
    }
}

@interface Relay : NSObject
@end

@implementation Relay
+ (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [calculator methodSignatureForSelector:selector];
}
+ (void)forwardInvocation:(NSInvocation *)invocation {
    forwarded++;
    forward_by_copy(invocation);
}
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [calculator methodSignatureForSelector:selector];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    forwarded++;
    [invocation invokeWithTarget:calculator];
}
@end

int main(void) {
    @autoreleasepool {
        calculator = [[Calculator new] autorelease];
        id relay = [[Relay new] autorelease];

        check_calculations(relay);
        int messages = forwarded;
        CHECK(messages > 0);
        check_calculations(relay);
        check_calculations((id)[Relay class]);
        CHECK_EQ(forwarded, 3 * messages);
    }
    return 0;
}
