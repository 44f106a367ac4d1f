// The forwarding hooks start as functions, so a new hook can pass a message on to the old one.
//
// abi: gnustep

#include <objc/hooks.h>
#include <objc/message.h>

#include "TestRoot.h"

static id (*old_proxy)(id, SEL);
static IMP (*old_forward2)(id, SEL);
static struct objc_slot *(*old_forward3)(id, SEL);

static id proxy(id receiver, SEL selector) {
    note("proxy");
    return old_proxy(receiver, selector);
}

static IMP forward2(id receiver, SEL selector) {
    note("forward2");
    return old_forward2(receiver, selector);
}

static struct objc_slot *forward3(id receiver, SEL selector) {
    note("forward3");
    return old_forward3(receiver, selector);
}

int main(void) {
    old_proxy = objc_proxy_lookup, objc_proxy_lookup = proxy;
    old_forward2 = __objc_msg_forward2, __objc_msg_forward2 = forward2;
    old_forward3 = __objc_msg_forward3, __objc_msg_forward3 = forward3;

    id object = [TestRoot new];
    CHECK_EQ(CAST(long (*)(id, SEL), objc_msgSend)(object, sel_registerName("missing")), 0);
    CHECK_NOTES("proxy forward2 forward3");
    [object release];
    return 0;
}
