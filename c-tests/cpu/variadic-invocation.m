// An invocation with more arguments than its selector has colons calls a variadic method, to
// which 32-bit ARM passes floating-point values in integer registers.
//
// abi: apple

#include "TestRoot.h"

@interface Adder : NSObject
@end

@implementation Adder
- (double)scale:(double)factor pairs:(int)count, ... {
    va_list arguments;
    va_start(arguments, count);
    double sum = 0;
    for (int i = 0; i < count; i++) {
        double value = va_arg(arguments, double);
        sum += value * va_arg(arguments, int);
    }
    va_end(arguments);
    return sum * factor;
}
@end

@interface Relay : NSObject
@end

@implementation Relay
- (NSMethodSignature *)methodSignatureForSelector:(UNUSED SEL)selector {
    return [NSMethodSignature signatureWithObjCTypes:"d@:dididi"];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    double second;
    [invocation getArgument:&second atIndex:6];
    CHECK(second == 0.25);
    [invocation invokeWithTarget:[[Adder new] autorelease]];
}
@end

int main(void) {
    @autoreleasepool {
        id relay = [[Relay new] autorelease];
        CHECK([relay scale:10 pairs:2, 1.5, 2, 0.25, 8] == 50);
    }
}
