// After the resolver, a missing method goes to __objc_msg_forward2 and then __objc_msg_forward.
// They get the caller's own selector, are asked at every send, and may throw.
//
// abi: gcc

#include "TestRoot.h"
#include "sending.h"

@interface Quiet : TestRoot
@end

@implementation Quiet
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    if (sel_isEqual(selector, @selector(resolved))) {
        return class_addMethod(self, selector, AS_IMP(returns_3), INT_METHOD);
    }
    return NO;
}
@end

static Quiet *quiet;
static SEL sent;
static IMP answer;

static IMP first_hook(id receiver, SEL selector) {
    CHECK_EQ(selector, sent);
    note("first(%s)", receiver == quiet ? "quiet" : receiver ? "other" : "nil");
    return answer;
}

static IMP second_hook(SEL selector) {
    CHECK_EQ(selector, sent);
    note("second");
    return AS_IMP(returns_2);
}

static IMP throwing_hook(UNUSED id receiver, UNUSED SEL selector) {
    @throw quiet;
}

int main(void) {
    quiet = [Quiet new];
    __objc_msg_forward2 = first_hook;
    __objc_msg_forward = second_hook;
    CHECK_EQ(send_int(quiet, @selector(resolved)), 3);
    CHECK_NOTES("");

    sent = sel_registerTypedName("missing", INT_METHOD);
    answer = AS_IMP(returns_1);
    CHECK_EQ(send_int(quiet, sent), 1);
    CHECK_NOTES("first(quiet)");

    sent = sel_registerName("missing");
    answer = NULL;
    CHECK_EQ(send_int(quiet, sent), 2);
    CHECK_NOTES("first(quiet) second");
    CHECK(!class_respondsToSelector([Quiet class], sent));
    CHECK_NOTES("");

    answer = AS_IMP(returns_1);
    CHECK_EQ(class_getMethodImplementation([Quiet class], sent), answer);
    CHECK_NOTES("first(nil)");

    __objc_msg_forward2 = throwing_hook;
    @try {
        send_int(quiet, sent);
    } @catch (Quiet *thrown) {
        note("caught");
    }
    CHECK_NOTES("caught");

    class_addMethod([Quiet class], sent, AS_IMP(returns_3), INT_METHOD);
    CHECK_EQ(send_int(quiet, sent), 3);
    [quiet release];
    return 0;
}
