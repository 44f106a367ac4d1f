// Classes are found by name, and tell their name, superclass, metaclass, size and version.

#include "TestRoot.h"
#include "sending.h"

ROOT_CLASS
@interface Root {
    Class isa;
}
@end

@implementation Root
@end

@interface Leaf : Root {
    double values[3];
}
@end

@implementation Leaf
@end

int main(void) {
    Class root = objc_getClass("Root");
    Class leaf = objc_getClass("Leaf");
    Class meta = (Class)objc_getMetaClass("Leaf");

    CHECK_STR(class_getName(leaf), "Leaf");
    CHECK_STR(class_getName(meta), "Leaf");
    CHECK_EQ(objc_lookUpClass("Leaf"), leaf);
    CHECK_EQ(objc_getRequiredClass("Leaf"), leaf);
    CHECK_EQ(metaclass_of(leaf), meta);
    CHECK(class_isMetaClass(meta));
    CHECK(!class_isMetaClass(leaf));

    CHECK_EQ(objc_getClass("leaf"), Nil);
    CHECK_EQ(objc_lookUpClass("Lea"), Nil);
    CHECK_EQ(objc_getMetaClass("Leafy"), Nil);
    CHECK_ABORTS(FATAL "Absent", objc_getRequiredClass("Absent"));

    CHECK_EQ(class_getSuperclass(leaf), root);
    CHECK_EQ(class_getSuperclass(root), Nil);
    CHECK_EQ(class_getSuperclass(meta), metaclass_of(root));
    CHECK_EQ(class_getSuperclass(metaclass_of(root)), root);
    CHECK_EQ(metaclass_of(meta), metaclass_of(root));
    CHECK_EQ(metaclass_of(metaclass_of(root)), metaclass_of(root));

    CHECK_EQ(class_getInstanceSize(root), sizeof(Class));
    CHECK_EQ(class_getInstanceSize(leaf), sizeof(struct { Class isa; double values[3]; }));

    CHECK_EQ(class_getVersion(leaf), 0);
    class_setVersion(leaf, 7);
    CHECK_EQ(class_getVersion(leaf), 7);
    CHECK_EQ(class_getVersion(root), 0);
    return 0;
}
