// -forwardingTargetForSelector: passes a message on whole, along a chain and from classes too.
// Root classes that are not built in get this stage as well, if they implement it.

#include "Calculator.h"
#include "TestRoot.h"

static id class_target;

@interface Relay : TestRoot {
@public
    id target;
}
@end

@implementation Relay
+ (id)forwardingTargetForSelector:(SEL)selector {
    return [class_target respondsToSelector:selector] ? class_target : nil;
}
- (id)forwardingTargetForSelector:(SEL)selector {
    (void)selector;
    return target;
}
@end

@interface Calculator (Identity)
@end

@implementation Calculator (Identity)
- (id)receiverWith:(int)count, ... {
    va_list arguments;
    va_start(arguments, count);
    CHECK(va_arg(arguments, double) == count + 0.5);
    va_end(arguments);
    CHECK_STR(sel_getName(_cmd), "receiverWith:");
    return self;
}
@end

int main(void) {
    id one = [Calculator new];
    id other = [Calculator new];
    Relay *near = [Relay new];
    Relay *far = [Relay new];

    near->target = one;
    check_calculations((id)near);
    check_calculations((id)near);
    CHECK_EQ(([(id)near receiverWith:1, 1.5]), one);
    CHECK(![near respondsToSelector:@selector(tail:)]);

    // The target is asked for at every send.
    near->target = far;
    far->target = other;
    CHECK_EQ(([(id)near receiverWith:2, 2.5]), other);
    check_calculations((id)near);

    class_target = one;
    check_calculations((id)[Relay class]);

    [near release];
    [far release];
    [one release];
    [other release];
    return 0;
}
