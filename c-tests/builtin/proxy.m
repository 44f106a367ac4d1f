// NSProxy is a second root class, which counts references itself and forwards nearly all else.
//
// abi: apple

#include "Calculator.h"
#include "TestRoot.h"

@interface StandIn : NSProxy {
@public
    id target;
}
@end

@implementation StandIn
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [target methodSignatureForSelector:selector];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    [invocation invokeWithTarget:target];
}
- (void)dealloc {
    note("dealloc");
    [target release];
    [super dealloc];
}
@end

int main(void) {
    CHECK_EQ(class_getSuperclass([NSProxy class]), Nil);

    @autoreleasepool {
        StandIn *proxy = [[StandIn alloc] autorelease];
        proxy->target = [Calculator new];
        check_calculations((id)proxy);

        CHECK([proxy isProxy]);
        CHECK_EQ([proxy class], [StandIn class]);
        CHECK_EQ([proxy self], proxy);
        CHECK_EQ([[proxy retain] retainCount], 2);
        CHECK_EQ([proxy->target retainCount], 1);
        [proxy release];

        // These are answered for the target.
        CHECK([proxy isKindOfClass:[Calculator class]]);
        CHECK([proxy isMemberOfClass:[Calculator class]]);
        CHECK([proxy respondsToSelector:@selector(tail:)]);
        CHECK([proxy conformsToProtocol:@protocol(Calculating)]);

        CHECK_ABORTS("absent", [proxy performSelector:@selector(absent)]);
        CHECK_ABORTS("NSProxy", [(id)[NSProxy alloc] tail:""]);
    }
    CHECK_NOTES("dealloc");
    return 0;
}
