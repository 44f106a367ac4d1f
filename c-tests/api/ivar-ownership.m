// object_setIvar and object_getIvar honour the ownership that ARC recorded for an ivar.
//
// abi: apple gnustep
// with: managed.m -fobjc-arc

#include <objc/objc-arc.h>

#include "TestRoot.h"

@interface Manual : TestRoot {
@public
    id unknown;
}
@end

@implementation Manual
@end

static id managed;

static Ivar ivar(const char *name) {
    return class_getInstanceVariable(object_getClass(managed), name);
}

static void check_strong(id value) {
    object_setIvar(managed, ivar("strongTwo"), value);
    CHECK_EQ([value retainCount], 2);
    object_setIvar(managed, ivar("strongTwo"), nil);
    CHECK_EQ([value retainCount], 1);
}

static void check_unretained(id value) {
    object_setIvar(managed, ivar("plainOne"), value);
    CHECK_EQ([value retainCount], 1);
}

static void check_weak(void) {
    void *pool = objc_autoreleasePoolPush();
    id value = [TestRoot new];
    object_setIvar(managed, ivar("weakOne"), value);
    CHECK_EQ(object_getIvar(managed, ivar("weakOne")), value);
    [value release];
    objc_autoreleasePoolPop(pool);
    CHECK_EQ(object_getIvar(managed, ivar("weakOne")), nil);
}

#if ABI_APPLE
// The "strong default" applies only where the ownership is not known.
static void check_strong_default(id value) {
    object_setIvarWithStrongDefault(managed, ivar("plainOne"), value);
    CHECK_EQ([value retainCount], 1);

    Manual *manual = [Manual new];
    Ivar unknown = class_getInstanceVariable([Manual class], "unknown");
    object_setIvarWithStrongDefault(manual, unknown, value);
    CHECK_EQ(manual->unknown, value);
    CHECK_EQ([value retainCount], 2);
    CHECK_EQ(object_setInstanceVariableWithStrongDefault(manual, "unknown", nil), unknown);
    CHECK_EQ(manual->unknown, nil);
    CHECK_EQ([value retainCount], 1);
    [manual release];
}

// In each byte the high nibble counts words to skip and the low one words that match.
static void check_layouts(void) {
    Class cls = object_getClass(managed);
    CHECK_STR((const char *)class_getIvarLayout(cls), "\x01\x21");
    CHECK_STR((const char *)class_getWeakIvarLayout(cls), "\x11");
    CHECK_EQ(class_getIvarLayout([Manual class]), NULL);

    Class made = objc_allocateClassPair([TestRoot class], "Made", 0);
    class_addIvar(made, "first", sizeof(id), 3, "@");
    class_addIvar(made, "second", sizeof(id), 3, "@");
    class_setIvarLayout(made, (const uint8_t *)"\x01");
    class_setWeakIvarLayout(made, (const uint8_t *)"\x11");
    class_setIvarLayout(object_getClass((id)made), (const uint8_t *)"\x02");
    objc_registerClassPair(made);
    CHECK_EQ(class_getIvarLayout(object_getClass((id)made)), NULL);
    CHECK_STR((const char *)class_getIvarLayout(made), "\x01");
    CHECK_STR((const char *)class_getWeakIvarLayout(made), "\x11");
}
#endif

int main(void) {
    managed = [objc_getClass("Managed") new];
    id value = [TestRoot new];

    check_strong(value);
    check_unretained(value);
    check_weak();
#if ABI_APPLE
    check_strong_default(value);
    check_layouts();
#endif

    [managed release];
    [value release];
    return 0;
}
