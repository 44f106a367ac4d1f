// objc_initializeClassPair builds a class in the caller's memory, as ObjFW does for blocks.

#include "TestRoot.h"

enum { WORDS = 10 };
static void *storage[2][WORDS + 1];

static int answer(UNUSED id self, UNUSED SEL selector) {
    return 42;
}

@protocol Answering
- (int)answer;
@end

static Class build(const char *name) {
    return objc_initializeClassPair([TestRoot class], name, (Class)storage[0], (Class)storage[1]);
}

int main(void) {
    memset(storage, 0x55, sizeof storage);
    void *guard = storage[0][WORDS];
    CHECK_EQ(build("TestRoot"), Nil);

    for (int round = 0; round < 2; round++) {
        Class cls = build("Placed");
        CHECK_EQ(cls, storage[0]);
        CHECK_EQ(object_getClass((id)cls), storage[1]);
        CHECK(class_addMethod(cls, @selector(answer), AS_IMP(answer), "i@:"));
        // Unnamed ivars serve as padding.
        CHECK(class_addIvar(cls, NULL, 16, 0, "[16c]") && class_addIvar(cls, "", 16, 0, "[16c]"));
        objc_registerClassPair(cls);
        CHECK_EQ(objc_getClass("Placed"), cls);
        CHECK_EQ(class_getInstanceSize(cls), class_getInstanceSize([TestRoot class]) + 32);

        id object = [cls new];
        CHECK_EQ([object answer], 42);
        [object release];
        objc_disposeClassPair(cls);
        CHECK_EQ(objc_getClass("Placed"), Nil);
    }
    CHECK(storage[0][WORDS] == guard && storage[1][WORDS] == guard);
}
