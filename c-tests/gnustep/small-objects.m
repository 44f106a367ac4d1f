// A small object has no memory behind it, yet every function that takes an object accepts one.
//
// abi: gnustep

#include <objc/objc-arc.h>
#include <objc/objc-sync.h>

#include "TestRoot.h"
#include "sending.h"

enum { NUMBER_TAG = 1 };

@interface Number : TestRoot
@end

@implementation Number
- (int)value {
    return (intptr_t)self >> OBJC_SMALL_OBJECT_SHIFT;
}
@end

static void check_lookups(id number) {
    SEL value = @selector(value);
    CHECK_EQ(call_int(objc_msg_lookup(number, value), number, value), 42);
    CHECK_EQ(call_int(objc_msg_lookup2(&number, value), number, value), 42);
    CHECK_EQ(call_int(objc_msg_lookup_sender(&number, value, nil)->method, number, value), 42);
    CHECK_EQ(call_int(objc_slot_lookup_version(&number, value, NULL)->method, number, value), 42);
}

static void check_memory(id number) {
    @autoreleasepool {
        CHECK_EQ(objc_retainAutorelease(number), number);
    }

    id weak;
    objc_initWeak(&weak, number);
    objc_release(number);
    CHECK_EQ(objc_loadWeakRetained(&weak), number);
    objc_destroyWeak(&weak);

    static char key;
    id owner = [TestRoot new];
    objc_setAssociatedObject(owner, &key, number, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    CHECK_EQ(objc_getAssociatedObject(owner, &key), number);
    [owner release];
}

int main(void) {
    CHECK(objc_registerSmallObjectClass_np([Number class], NUMBER_TAG));
    id number = (id)(42 << OBJC_SMALL_OBJECT_SHIFT | NUMBER_TAG);
    CHECK_EQ(object_getClass(number), [Number class]);
    check_lookups(number);
    check_memory(number);

    @try {
        @synchronized(number) {
            @throw number;
        }
    } @catch (Number *caught) {
        note("%d", [caught value]);
    }
    CHECK_NOTES("42");
    return 0;
}
