// When a superclass has grown since its subclasses were compiled, their ivars move up past it and
// keep their alignment.
//
// abi: apple gnustep
// with: grown-base.m

#include "TestRoot.h"

@interface Base : TestRoot
- (void)fill;
- (BOOL)isIntact;
@end

@interface Derived : Base {
@public
    char letter;
    unsigned low : 3;
    unsigned high : 9;
    double number;
    long double wide;
    short last;
}
@end

@implementation Derived
@end

// Its ivar lies in the tail padding of its superclass.
@interface Leaf : Derived {
@public
    short tail;
}
@end

@implementation Leaf
@end

static char *place_of(id object, const char *name) {
    return (char *)object + ivar_getOffset(class_getInstanceVariable([Leaf class], name));
}

int main(void) {
    Leaf *leaf = [Leaf new];
    [leaf fill];
    leaf->letter = 'x';
    leaf->low = 5;
    leaf->high = 300;
    leaf->number = 2.5;
    leaf->wide = 3.5L;
    leaf->last = 7;
    leaf->tail = -1;
    CHECK([leaf isIntact]);

    [leaf fill];
    CHECK_EQ(leaf->letter, 'x');
    CHECK_EQ(leaf->low, 5);
    CHECK_EQ(leaf->high, 300);
    CHECK(leaf->number == 2.5);
    CHECK(leaf->wide == 3.5L);
    CHECK_EQ(leaf->last, 7);
    CHECK_EQ(leaf->tail, -1);

    CHECK_EQ(place_of(leaf, "letter"), &leaf->letter);
    CHECK_EQ(place_of(leaf, "tail"), &leaf->tail);
    CHECK_EQ((uintptr_t)place_of(leaf, "number") % _Alignof(double), 0);
    CHECK_EQ((uintptr_t)place_of(leaf, "wide") % _Alignof(long double), 0);
    CHECK((char *)(&leaf->tail + 1) <= (char *)leaf + class_getInstanceSize([Leaf class]));

    [leaf release];
    return 0;
}
