// A super send that finds no method is forwarded for the receiver itself.
//
// abi: apple

#include "Calculator.h"
#include "TestRoot.h"

@interface Base : NSObject
@end

@interface Base (Forwarded) <Calculating>
@end

@implementation Base
@end

@interface Derived : Base
@end

@implementation Derived
- (double)halfDouble:(double)value {
    return [super halfDouble:value] + 1;
}
- (Big)shifted:(Big)big by:(long)amount {
    return [super shifted:big by:amount + 1];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    CHECK_EQ([invocation target], self);
    [invocation invokeWithTarget:[[Calculator new] autorelease]];
}
@end

int main(void) {
    @autoreleasepool {
        Derived *derived = [[Derived new] autorelease];
        for (int round = 0; round < 2; round++) {
            CHECK([derived halfDouble:5] == 3.5);
            CHECK(is_big_from([derived shifted:big_from(0) by:1], 2));
        }
    }
    return 0;
}
