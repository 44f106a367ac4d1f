// A class is allocated, given ivars and methods, registered, used and disposed of.

#include "TestRoot.h"
#include "sending.h"

static void check_ivars(Class cls) {
    size_t inherited = class_getInstanceSize([TestRoot class]);
    ptrdiff_t flag = ivar_getOffset(class_getInstanceVariable(cls, "flag"));
    ptrdiff_t wide = ivar_getOffset(class_getInstanceVariable(cls, "wide"));
    CHECK_EQ(flag, inherited);
    CHECK(wide > flag);
    CHECK(class_getInstanceSize(cls) >= wide + sizeof(long double));
    CHECK_STR(ivar_getTypeEncoding(class_getInstanceVariable(cls, "wide")), "D");

    id object = [cls new];
    CHECK_EQ(((uintptr_t)object + wide) % 16, 0);
    CHECK(*(long double *)((char *)object + wide) == 0);
    [object release];
}

static void check_life_cycle(IMP imp, int expected) {
    // Every string must be copied.
    char name[] = "Made";
    char ivar[] = "flag";
    Class cls = objc_allocateClassPair([TestRoot class], name, 0);
    CHECK(class_addIvar(cls, ivar, 1, 0, "c"));
    name[0] = ivar[0] = '?';

    CHECK(class_addIvar(cls, "wide", sizeof(long double), 4, "D"));
    CHECK(!class_addIvar(cls, "flag", 1, 0, "c"));
    CHECK(!class_addIvar(metaclass_of(cls), "shared", 1, 0, "c"));
    CHECK(class_addMethod(cls, @selector(value), imp, INT_METHOD));
    CHECK(class_addMethod(metaclass_of(cls), @selector(value), AS_IMP(returns_3), INT_METHOD));
    CHECK_EQ(objc_lookUpClass("Made"), Nil);

    objc_registerClassPair(cls);
    CHECK_EQ(objc_lookUpClass("Made"), cls);
    CHECK_STR(class_getName(cls), "Made");
    CHECK_EQ(class_getSuperclass(cls), [TestRoot class]);
    CHECK_EQ(class_getSuperclass(metaclass_of(cls)), metaclass_of([TestRoot class]));
    CHECK(!class_addIvar(cls, "late", 1, 0, "c"));
    CHECK_EQ(objc_allocateClassPair([TestRoot class], "Made", 0), Nil);
    check_ivars(cls);

    id object = [cls new];
    CHECK_EQ(send_int(object, @selector(value)), expected);
    CHECK_EQ(send_int((id)cls, @selector(value)), 3);
    [object release];

    objc_disposeClassPair(cls);
    CHECK_EQ(objc_lookUpClass("Made"), Nil);
}

static void check_new_root(void) {
    Class root = objc_allocateClassPair(Nil, "MadeRoot", 0);
    CHECK_EQ(class_getInstanceSize(root), sizeof(Class));
    CHECK(class_addIvar(root, "isa", sizeof(Class), 3, "#"));
    CHECK_EQ(class_getInstanceSize(root), sizeof(Class));
    class_addMethod(root, @selector(value), AS_IMP(returns_1), INT_METHOD);
    objc_registerClassPair(root);
    CHECK_EQ(class_getSuperclass(root), Nil);
    CHECK_EQ(class_getSuperclass(metaclass_of(root)), root);

    id object = class_createInstance(root, 0);
    CHECK_EQ(send_int(object, @selector(value)), 1);
    CHECK_EQ(send_int((id)root, @selector(value)), 1);
    object_dispose(object);
    objc_disposeClassPair(root);
}

static void check_extra_bytes(void) {
    static const char zeros[64];
    Class cls = objc_allocateClassPair([TestRoot class], "Roomy", sizeof zeros);
    objc_registerClassPair(cls);
    char *extra = object_getIndexedIvars((id)cls);
    CHECK_EQ(memcmp(extra, zeros, sizeof zeros), 0);
    memset(extra, 0xff, sizeof zeros);
    CHECK_EQ([cls class], cls);
    CHECK_STR(class_getName(cls), "Roomy");
    objc_disposeClassPair(cls);
}

int main(void) {
    // The second class takes the name, and perhaps the address, but nothing else of the first.
    check_life_cycle(AS_IMP(returns_1), 1);
    check_life_cycle(AS_IMP(returns_2), 2);

    // A class that was never registered gives its name back too.
    objc_disposeClassPair(objc_allocateClassPair([TestRoot class], "Made", 0));
    check_life_cycle(AS_IMP(returns_1), 1);

    CHECK_EQ(objc_allocateClassPair(Nil, "TestRoot", 0), Nil);
    check_new_root();
    check_extra_bytes();
    return 0;
}
