// A missing method goes to objc_proxy_lookup, which may name another receiver, and then to
// __objc_msg_forward2 or __objc_msg_forward3. No answer is cached.
//
// abi: gnustep

#include <objc/hooks.h>

#include "TestRoot.h"
#include "sending.h"

@interface TestRoot (Missing)
- (id)receiver;
- (int)missing:(double)number;
@end

@interface Target : TestRoot
@end

@implementation Target
- (id)receiver {
    return self;
}
@end

@interface Front : TestRoot
@end

@implementation Front
- (int)askSuper {
    return [super missing:0];
}
@end

static id target;
static IMP answer;

static id find_proxy(UNUSED id receiver, SEL selector) {
    note("proxy");
    return sel_isEqual(selector, @selector(receiver)) ? target : nil;
}

static IMP find_function(UNUSED id receiver, SEL selector) {
    note("forward2(%s)", sel_getType_np(selector));
    return answer;
}

static struct objc_slot *find_slot(UNUSED id receiver, UNUSED SEL selector) {
    static struct objc_slot slot;
    note("forward3");
    slot.method = AS_IMP(returns_3);
    return &slot;
}

static id throw_receiver(id receiver, UNUSED SEL selector) {
    @throw receiver;
}

static void check_proxy(Front *front) {
    CHECK_EQ([front receiver], target);
    CHECK_EQ([front receiver], target);
    CHECK_NOTES("proxy proxy");

    id receiver = front;
    objc_msg_lookup_sender(&receiver, @selector(receiver), nil);
    CHECK_EQ(receiver, target);
    CHECK_NOTES("proxy");
}

static void check_function(Front *front) {
    answer = AS_IMP(returns_1);
    CHECK_EQ([front missing:0], 1);
    answer = AS_IMP(returns_2);
    CHECK_EQ([front missing:0], 2);
    CHECK_NOTES(IF_64_BITS("proxy forward2(i24@0:8d16) proxy forward2(i24@0:8d16)",
                           "proxy forward2(i16@0:4d8) proxy forward2(i16@0:4d8)"));

    // A send to super cannot change its receiver.
    CHECK_EQ([front askSuper], 2);
    CHECK_MATCHES(noted_events, "^forward2[^ ]*$");
    noted_events[0] = '\0';
}

int main(void) {
    Front *front = [Front new];
    target = [Target new];
    objc_proxy_lookup = find_proxy;
    check_proxy(front);

    __objc_msg_forward3 = find_slot;
    CHECK_EQ([front missing:0], 3);
    CHECK_NOTES("proxy forward3");

    __objc_msg_forward2 = find_function;
    check_function(front);

    objc_proxy_lookup = throw_receiver;
    @try {
        [front missing:0];
    } @catch (Front *thrown) {
        note("caught");
    }
    CHECK_NOTES("caught");
    [front release];
    [target release];
    return 0;
}
