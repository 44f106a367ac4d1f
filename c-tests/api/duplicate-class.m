// objc_duplicateClass makes a sibling with the same ivars and methods, whose methods are its own.
//
// abi: apple

#include "TestRoot.h"
#include "sending.h"

@protocol Marked
@end

@interface Original : TestRoot <Marked>
@property int number;
@end

@implementation Original
+ (int)kind {
    return 5;
}
@end

int main(void) {
    Class copy = objc_duplicateClass([Original class], "Copy", 0);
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

    [original release];
    [twin release];
    return 0;
}
