// The functions given to objc_setForwardHandler replace every stage after the resolver.
//
// abi: apple

#include "TestRoot.h"
#include "sending.h"
#include "values.h"

@interface Mute : NSObject
@end

@interface Mute (Missing)
- (double)scale:(double)value by:(int)factor;
+ (double)scale:(double)value by:(int)factor;
- (Big)bigFrom:(long)first;
@end

@implementation Mute
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    return selector == @selector(resolved) &&
           class_addMethod(self, selector, AS_IMP(returns_1), INT_METHOD);
}
- (id)forwardingTargetForSelector:(SEL)selector {
    FAIL("a target was asked for %s", sel_getName(selector));
}
@end

static double scale(id self, SEL selector, double value, int factor) {
    note("%s%s", object_isClass(self) ? "+" : "-", sel_getName(selector));
    return value * factor;
}

static Big make_big(id self, SEL selector, long first) {
    note("%s/%s", object_getClassName(self), sel_getName(selector));
    return big_from(first);
}

int main(void) {
    Mute *mute = [Mute new];

    objc_setForwardHandler((void *)scale, (void *)make_big);
    for (int round = 0; round < 2; round++) {
        CHECK([mute scale:1.5 by:3] == 4.5);
        CHECK([Mute scale:1.5 by:5] == 7.5);
        CHECK_EQ(send_int(mute, @selector(resolved)), 1);
        CHECK_NOTES("-scale:by: +scale:by:");
    }

#ifdef __aarch64__
    // Here the first handler serves for struct results too.
    objc_setForwardHandler((void *)make_big, (void *)make_big);
#endif
    CHECK(is_big_from([mute bigFrom:3], 3));
    CHECK_NOTES("Mute/bigFrom:");

    [mute release];
    return 0;
}
