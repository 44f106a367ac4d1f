// Instance variables are found, listed, read and written by name.

#include "TestRoot.h"
#include "parts/lists.h"
#include "values.h"

@interface Base : TestRoot {
@public
    char flag;
    Point point;
}
@end

@implementation Base
@end

@interface Derived : Base {
@public
    id other;
    void *pointer;
}
@end

@implementation Derived
@end

@interface Empty : Derived
@end

@implementation Empty
@end

int main(void) {
    CHECK_LIST(class_copyIvarList([Base class], &count), ivar_getName, "flag point");
    CHECK_LIST(class_copyIvarList([Derived class], &count), ivar_getName, "other pointer");
    CHECK_LIST(class_copyIvarList([Empty class], &count), ivar_getName, "");

    Empty *object = [Empty new];
    Ivar point = class_getInstanceVariable([Empty class], "point");
    CHECK_EQ(point, class_getInstanceVariable([Base class], "point"));
    CHECK_MATCHES(ivar_getTypeEncoding(point), "^\\{Point=(\"x\")?d(\"y\")?d}$");
    CHECK_EQ((char *)object + ivar_getOffset(point), &object->point);
    CHECK_EQ(class_getInstanceVariable([Base class], "other"), NULL);
    CHECK_EQ(class_getClassVariable([Base class], "point"), NULL);

    // Without ARC nothing is retained.
    id value = [TestRoot new];
    Ivar other = class_getInstanceVariable([Empty class], "other");
    CHECK_STR(ivar_getTypeEncoding(other), "@");
    object_setIvar(object, other, value);
    CHECK_EQ(object->other, value);
    CHECK_EQ(object_getIvar(object, other), value);
    CHECK_EQ([value retainCount], 1);

    // GNUstep's dialect passes the address of a value where the others pass the value.
    static char target;
    void *address = &target;
    void *found = NULL;
    Ivar pointer = class_getInstanceVariable([Empty class], "pointer");
    CHECK_EQ(object_setInstanceVariable(object, "pointer", ABI_GNUSTEP ? &address : address),
             pointer);
    CHECK_EQ(object->pointer, address);
    CHECK_EQ(object_getInstanceVariable(object, "pointer", &found), pointer);
    CHECK_EQ(found, ABI_GNUSTEP ? &object->pointer : address);

    CHECK_EQ(object_setInstanceVariable(object, "absent", &address), NULL);
    CHECK_EQ(object_getInstanceVariable(object, "absent", &found), NULL);

    [value release];
    [object release];
    return 0;
}
