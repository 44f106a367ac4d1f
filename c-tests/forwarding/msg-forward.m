// _objc_msgForward stands for a missing method, and installed as a method it forces forwarding.
//
// abi: apple

#include "TestRoot.h"
#include "sending.h"
#include "values.h"

@interface Worker : NSObject
@end

@implementation Worker
- (int)value {
    return 1;
}
- (Big)bigFrom:(long)first {
    return big_from(first);
}
@end

@interface Watched : Worker
@end

@implementation Watched
- (void)forwardInvocation:(NSInvocation *)invocation {
    note("%s", sel_getName([invocation selector]));
    [invocation invokeWithTarget:[[Worker new] autorelease]];
}
@end

static void force_forwarding(SEL selector, IMP forward) {
    const char *types = method_getTypeEncoding(class_getInstanceMethod([Worker class], selector));
    class_replaceMethod([Watched class], selector, forward, types);
}

int main(void) {
    @autoreleasepool {
        Watched *watched = [[Watched new] autorelease];
        IMP forward = AS_IMP(_objc_msgForward);
        IMP forward_stret = AS_IMP(STRET(_objc_msgForward));

        SEL missing = @selector(missing);
        CHECK_EQ(class_getMethodImplementation([Worker class], missing), forward);
        CHECK_EQ(STRET(class_getMethodImplementation)([Worker class], missing), forward_stret);
        CHECK_EQ(object_getMethodImplementation(watched, missing), forward);
        CHECK_EQ([watched methodForSelector:missing], forward);

        CHECK_EQ(call_int(forward, watched, @selector(value)), 1);
        CHECK_NOTES("value");

        CHECK_EQ([watched value], 1);
        CHECK_NOTES("");
        force_forwarding(@selector(value), forward);
        force_forwarding(@selector(bigFrom:), forward_stret);
        for (int round = 0; round < 2; round++) {
            CHECK_EQ([watched value], 1);
            CHECK(is_big_from([watched bigFrom:4], 4));
            CHECK_NOTES("value bigFrom:");
        }
    }
    return 0;
}
