// objc_duplicateClass makes a sibling with the same ivars and the same metaclass. Its instance
// methods are copies.
//
// abi: apple

#include "TestRoot.h"
#include "sending.h"

@protocol Marked
@end

@interface Original : TestRoot <Marked> {
    int _number;
}
@property(nonatomic) int number;
@end

@implementation Original
+ (int)kind {
    return 5;
}
+ (void)initialize {
    note("initialize %s", class_getName(self));
}
@end

@implementation Original (Revised)
#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"
- (int)number {
    return _number;
}
@end

int main(void) {
    Class copy = objc_duplicateClass(objc_getClass("Original"), "Copy", 0);
    id first = class_createInstance(copy, 0);
    CHECK_EQ([first number], 0);
    CHECK_NOTES("initialize Original");
    [first release];

    CHECK(copy != [Original class]);
    CHECK_EQ(objc_getClass("Copy"), copy);
    CHECK_STR(class_getName(copy), "Copy");
    CHECK_EQ(class_getSuperclass(copy), [TestRoot class]);
    CHECK_EQ(class_getInstanceSize(copy), class_getInstanceSize([Original class]));
    CHECK(class_getInstanceVariable(copy, "_number"));
    CHECK(class_getProperty(copy, "number"));
    CHECK(class_conformsToProtocol(copy, @protocol(Marked)));
    CHECK_EQ([copy kind], 5);

    Original *original = [Original new];
    Original *twin = [copy new];
    CHECK_EQ(object_getClass(twin), copy);
    original.number = twin.number = 8;
    CHECK_EQ(twin.number, 8);

    class_replaceMethod(copy, @selector(number), AS_IMP(returns_1), INT_METHOD);
    CHECK_EQ(twin.number, 1);
    CHECK_EQ(original.number, 8);

    // The copy has every method, even one that a category has replaced.
    unsigned in_original, in_copy;
    free(class_copyMethodList([Original class], &in_original));
    free(class_copyMethodList(copy, &in_copy));
    CHECK_EQ(in_copy, in_original);

    // A change to a class method reaches the copy and its subclasses.
    Class below = objc_allocateClassPair(copy, "Below", 0);
    objc_registerClassPair(below);
    CHECK_EQ([below kind], 5);
    CHECK_EQ(object_getClass(copy), object_getClass([Original class]));
    class_replaceMethod(object_getClass(copy), @selector(kind), AS_IMP(returns_1), INT_METHOD);
    CHECK([Original kind] == 1 && [copy kind] == 1 && [below kind] == 1);

    Class root = objc_duplicateClass([NSObject class], "OtherRoot", 0);
    CHECK_EQ(class_getSuperclass(root), Nil);
    [[root new] release];

    [original release];
    [twin release];
    objc_disposeClassPair(below);
    objc_disposeClassPair(copy);
    CHECK_EQ([Original kind], 1);
    return 0;
}
