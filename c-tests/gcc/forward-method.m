// With no hook to answer, a missing method goes to -forward::. Without that, the program aborts.
//
// abi: gcc

#include "TestRoot.h"
#include "sending.h"

@interface Relay : TestRoot
@end

@implementation Relay
+ (void *)forward:(SEL)selector :(void *)UNUSED arguments {
    note("+%s", sel_getName(selector));
    return NULL;
}
- (void *)forward:(SEL)selector :(void *)UNUSED arguments {
    note("-%s", sel_getName(selector));
    return NULL;
}
@end

@interface TestRoot (Missing)
+ (id)gather;
- (id)speak;
@end

static IMP hook(UNUSED id receiver, UNUSED SEL selector) {
    return AS_IMP(returns_1);
}

int main(void) {
    Relay *relay = [Relay new];
    CHECK_EQ([relay speak], nil);
    CHECK_EQ([relay speak], nil);
    CHECK_EQ([Relay gather], nil);
    CHECK_NOTES("-speak -speak +gather");

    CHECK_ABORTS("TestRoot.*speak", [[TestRoot new] speak]);

    __objc_msg_forward2 = hook;
    CHECK_EQ(send_int(relay, @selector(speak)), 1);
    CHECK_NOTES("");
    [relay release];
    return 0;
}
