// A pointer with any of its tag bits set is an instance of the class registered for them. There
// are three such bits on a 64-bit CPU, and one on a 32-bit CPU.
//
// abi: apple gnustep

#include <objc/objc-arc.h>

#include "TestRoot.h"
#include "sending.h"
#include "values.h"

@interface Small : TestRoot
@end

@implementation Small
- (long)payload {
    return (intptr_t)self >> 3;
}
- (Big)big {
    return big_from([self payload]);
}
@end

@interface Doubled : Small
@end

@implementation Doubled
- (long)payload {
    return [super payload] * 2;
}
@end

enum { LAST_TAG = sizeof(void *) == 8 ? 7 : 1 };

static Small *tagged(long payload, int tag) {
    return (Small *)(payload * 8 + tag);
}

int main(void) {
    Class classes[8] = {Nil};
    for (int tag = 1; tag <= LAST_TAG; tag++) {
        char name[16];
        snprintf(name, sizeof name, "Small%d", tag);
        classes[tag] = new_subclass(objc_getClass(tag == LAST_TAG ? "Doubled" : "Small"), name);
        CHECK(objc_registerSmallObjectClass_np(classes[tag], tag));
    }

    CHECK(!objc_registerSmallObjectClass_np([Small class], 1));
    CHECK(!objc_registerSmallObjectClass_np([Small class], LAST_TAG + 1));

    for (int round = 0; round < 2; round++) {
        for (int tag = 1; tag <= LAST_TAG; tag++) {
            int factor = tag == LAST_TAG ? 2 : 1;
            CHECK_EQ(object_getClass(tagged(42, tag)), classes[tag]);
            CHECK_EQ([tagged(42, tag) class], classes[tag]);
            CHECK_EQ([tagged(0, tag) payload], 0);
            CHECK_EQ([tagged(-42, tag) payload], -42 * factor);
            CHECK(is_big_from([tagged(42, tag) big], 42 * factor));
        }
    }

    Small *small = tagged(5, 1);
    CHECK_STR(object_getClassName(small), "Small1");
    CHECK_EQ(objc_retain(small), small);
    objc_release(small);
    objc_release(small);

    class_addMethod(classes[1], @selector(late), AS_IMP(returns_1), INT_METHOD);
    CHECK_EQ(send_int(small, @selector(late)), 1);
    return 0;
}
