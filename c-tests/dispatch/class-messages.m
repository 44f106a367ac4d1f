// A message to a class searches the metaclasses and then the root class's instance methods.

#include "sending.h"

ROOT_CLASS
@interface Root {
    Class isa;
}
@end

@implementation Root
- (id)receiver {
    return self;
}
- (int)side {
    return 1;
}
@end

@interface Leaf : Root
@end

@implementation Leaf
+ (int)side {
    return 2;
}
- (int)leafOnly {
    return 3;
}
@end

int main(void) {
    Class root = objc_getClass("Root");
    Class leaf = objc_getClass("Leaf");

    CHECK_EQ([(id)leaf receiver], leaf);
    CHECK_EQ(send_int((id)root, @selector(side)), 1);
    CHECK_EQ(send_int((id)leaf, @selector(side)), 2);
    CHECK(!class_respondsToSelector(metaclass_of(leaf), @selector(leafOnly)));

    // A metaclass is an object too, an instance of the root metaclass.
    CHECK_EQ([(id)metaclass_of(leaf) receiver], metaclass_of(leaf));
    CHECK_EQ(send_int((id)metaclass_of(leaf), @selector(side)), 1);

    // Edits to the root's instance methods reach the classes.
    CHECK(!class_respondsToSelector(metaclass_of(leaf), @selector(late)));
    class_addMethod(root, @selector(late), AS_IMP(returns_1), INT_METHOD);
    CHECK_EQ(send_int((id)leaf, @selector(late)), 1);
    class_replaceMethod(root, @selector(late), AS_IMP(returns_2), INT_METHOD);
    CHECK_EQ(send_int((id)leaf, @selector(late)), 2);
    class_addMethod(metaclass_of(root), @selector(late), AS_IMP(returns_3), INT_METHOD);
    CHECK_EQ(send_int((id)leaf, @selector(late)), 3);
    return 0;
}
