// Forwarding, stage 3: the message becomes an NSInvocation, to be read, changed and answered.
#include <objc/NSObject.h>
#include <stdio.h>

@interface Calculator : NSObject
@end

@interface Calculator (Missing)
- (double)average:(double)first with:(double)second;
@end

@implementation Calculator
- (double)add:(double)first to:(double)second {
    return first + second;
}

// The signature tells the runtime where to find the arguments.
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    if (selector == @selector(average:with:)) {
        return [NSMethodSignature signatureWithObjCTypes:"d@:dd"];
    }
    return [super methodSignatureForSelector:selector];
}

- (void)forwardInvocation:(NSInvocation *)invocation {
    double first, result;
    // Arguments 0 and 1 are the receiver and the selector.
    [invocation getArgument:&first atIndex:2];
    printf("forwarding %s, whose first argument is %g\n", sel_getName([invocation selector]), first);

    [invocation setSelector:@selector(add:to:)];
    [invocation invoke];
    [invocation getReturnValue:&result];
    result /= 2;
    [invocation setReturnValue:&result];
}
@end

int main(void) {
    @autoreleasepool {
        Calculator *calculator = [[Calculator new] autorelease];
        printf("the average is %g\n", [calculator average:3 with:4]);
    }
}
