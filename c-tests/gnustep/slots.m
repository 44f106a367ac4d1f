// The slot lookups find the method that a send would, and describe it.
//
// abi: gnustep

#include "TestRoot.h"
#include "sending.h"

// Only compiled code calls this one.
struct objc_slot *super_slot(struct objc_super *, SEL) __asm__("objc_slot_lookup_super");

@interface Base : TestRoot
@end

@implementation Base
+ (void)initialize {
    note("%s", class_getName(self));
}
- (int)level {
    return 1;
}
- (int)inherited {
    return 3;
}
@end

@interface Derived : Base
@end

@implementation Derived
- (int)level {
    return 2;
}
@end

static void check_by_class(Class cls) {
    SEL level = @selector(level);
    Method method = class_getInstanceMethod(cls, level);
    struct objc_slot *slot = objc_get_slot(cls, level);
    CHECK_EQ(slot->method, method_getImplementation(method));
    CHECK_STR(slot->types, INT_METHOD);
    CHECK(sel_isEqual(slot->selector, level));
    CHECK_EQ(call_int(objc_get_slot(cls, @selector(inherited))->method, nil, NULL), 3);

    // gnustep-base relies on this slot being the Method.
    struct objc_slot2 *slot2 = objc_get_slot2(cls, level, NULL);
    CHECK_EQ(slot2, method);
    CHECK_EQ(slot2->method, method_getImplementation(method));

    CHECK_EQ(objc_get_slot(cls, @selector(absent)), NULL);
    CHECK_EQ(objc_get_slot2(cls, @selector(absent), NULL), NULL);
}

static void check_by_receiver(id object) {
    SEL level = @selector(level);
    id receiver = object;
    CHECK_EQ(call_int(objc_msg_lookup_sender(&receiver, level, nil)->method, object, level), 2);
    CHECK_EQ(call_int(objc_slot_lookup_version(&receiver, level, NULL)->method, object, level), 2);
    CHECK_EQ(call_int(objc_msg_lookup2(&receiver, level), object, level), 2);
    CHECK_EQ(receiver, object);

    struct objc_super above = {object, [Base class]};
    CHECK_EQ(call_int(super_slot(&above, level)->method, object, level), 1);

    receiver = nil;
    CHECK_EQ(call_int(objc_msg_lookup_sender(&receiver, level, nil)->method, nil, level), 0);
    CHECK_EQ(call_int(objc_slot_lookup_version(&receiver, level, NULL)->method, nil, level), 0);
    CHECK_EQ(call_int(objc_msg_lookup2(&receiver, level), nil, level), 0);
}

int main(void) {
    id cls = (id)objc_getClass("Derived");
    objc_msg_lookup_sender(&cls, @selector(new), nil);
    CHECK_NOTES("Base Derived");

    id object = [Derived new];
    check_by_class([Derived class]);
    check_by_receiver(object);
    CHECK_EQ(call_int(class_getMethodImplementation_stret(cls, @selector(level)), nil, NULL), 2);
    [object release];
    return 0;
}
