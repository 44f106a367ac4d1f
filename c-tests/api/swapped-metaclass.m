// A class that is given another metaclass, as mocking libraries do, keeps its own for its subclasses.

#include "TestRoot.h"

@interface Base : TestRoot
+ (int)number;
@end

@implementation Base
+ (int)number { return 1; }
@end

@interface Derived : Base
@end

@implementation Derived
@end

@interface Unused : Base
@end

@implementation Unused
+ (int)number { return 4; }
@end

static int two(UNUSED Class self, UNUSED SEL selector) { return 2; }
static int three(UNUSED Class self, UNUSED SEL selector) { return 3; }

static id refuse(UNUSED Class self, UNUSED SEL selector) { return nil; }

static Class subclass(Class superclass, const char *name) {
    Class cls = objc_allocateClassPair(superclass, name, 0);
    objc_registerClassPair(cls);
    return cls;
}

int main(void) {
    Class base = objc_getClass("Base"), mock = subclass(base, "Mock");
    Class mock_meta = object_getClass(mock);
    class_addMethod(mock_meta, @selector(number), AS_IMP(two), "i@:");
    Class original = object_setClass(base, mock_meta);
    CHECK_EQ([base number], 2);
    CHECK_EQ(method_getImplementation(class_getClassMethod(base, @selector(number))), AS_IMP(two));

    class_addMethod(mock_meta, @selector(alloc), AS_IMP(refuse), "@@:");
    CHECK_EQ([Base alloc], nil);

    // Both subclasses are first used while the other metaclass is in place.
    Class late = subclass(base, "Late");
    CHECK_EQ([Derived number], 1);
    CHECK_EQ([late number], 1);
    CHECK_EQ(class_getSuperclass(object_getClass(late)), original);

    class_replaceMethod(original, @selector(number), AS_IMP(three), "i@:");
    CHECK_EQ([Derived number], 3);
    CHECK_EQ([base number], 2);

    // This class has had no use at all before its metaclass is changed.
    Class unused = objc_getClass("Unused"), unused_meta = object_setClass(unused, mock_meta);
    CHECK_EQ(class_getInstanceSize(unused), class_getInstanceSize(base));
    CHECK_EQ([unused number], 2);
    object_setClass(unused, unused_meta);
    CHECK_EQ([unused number], 4);

    object_setClass(base, original);
    objc_disposeClassPair(mock);
    CHECK_EQ([base number], 3);
    CHECK_EQ([late number], 3);
    id object = [Base alloc];
    CHECK_EQ(object_getClass(object), base);
    [object release];
}
