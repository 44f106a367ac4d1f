// ARM and Thumb code send to methods of either kind, on a miss and from the cache.
//
// arch: armhf

#include <objc/message.h>

#include "sending.h"

#define ARM __attribute__((target("arm"), noinline))
#define THUMB __attribute__((target("thumb"), noinline))

ARM static int arm_method(UNUSED id self, UNUSED SEL selector) {
    return 32;
}

THUMB static int thumb_method(UNUSED id self, UNUSED SEL selector) {
    return 16;
}

// The addition keeps each send from being a tail call, so that it has to return here.
ARM static int send_from_arm(id receiver, SEL selector) {
    return 1 + CAST(int (*)(id, SEL), objc_msgSend)(receiver, selector);
}

THUMB static int send_from_thumb(id receiver, SEL selector) {
    return 1 + CAST(int (*)(id, SEL), objc_msgSend)(receiver, selector);
}

static void check_sends(const char *class_name, int (*send)(id, SEL)) {
    SEL arm = sel_registerName("arm"), thumb = sel_registerName("thumb");
    Class cls = new_subclass(Nil, class_name);
    class_addMethod(cls, arm, AS_IMP(arm_method), "i@:");
    class_addMethod(cls, thumb, AS_IMP(thumb_method), "i@:");
    id object = class_createInstance(cls, 0);
    for (int round = 0; round < 2; round++) {
        CHECK_EQ(send(object, arm), 33);
        CHECK_EQ(send(object, thumb), 17);
        CHECK_EQ(send(nil, thumb), 1);
    }
    CHECK_EQ(objc_msg_lookup(object, thumb), thumb_method);
    object_dispose(object);
}

int main(void) {
    CHECK_EQ((uintptr_t)arm_method & 1, 0);
    CHECK_EQ((uintptr_t)thumb_method & 1, 1);
    check_sends("CalledFromArm", send_from_arm);
    check_sends("CalledFromThumb", send_from_thumb);
}
