// +initialize is sent once to each class, superclass first, before its first other message.

#include "TestRoot.h"
#include "sending.h"

@interface Parent : TestRoot
@end

@implementation Parent
+ (void)initialize {
    note("Parent(%s)", class_getName(self));
}
+ (int)value {
    return 1;
}
- (int)value {
    note("value");
    return 1;
}
@end

@interface Child : Parent
@end

@implementation Child
+ (void)initialize {
    // The initializing thread may use the class, and sees its own edits.
    note("Child:%d", [self value]);
    class_addMethod(metaclass_of(self), @selector(value), AS_IMP(returns_2), INT_METHOD);
    note("Child:%d", [self value]);
}
@end

@interface Replaced : TestRoot
@end

@implementation Replaced
+ (void)initialize {
    note("Replaced");
    class_addMethod(metaclass_of(self), @selector(value), AS_IMP(returns_3), INT_METHOD);
}
@end

int main(void) {
    Class parent = objc_getClass("Parent");

    // Looking into a class is no reason to initialize it.
    CHECK(class_getInstanceMethod(parent, @selector(value)));
    CHECK_NOTES("");

    CHECK_EQ([Child value], 2);
    CHECK_NOTES("Parent(Parent) Child:1 Child:2");
    CHECK_EQ([Child value], 2);
    CHECK_EQ([Parent value], 1);
    CHECK_NOTES("");

    // A class with no +initialize of its own runs the inherited one, here for an instance's sake.
    id instance = class_createInstance(new_subclass(parent, "Heir"), 0);
    send_int(instance, @selector(value));
    CHECK_NOTES("Parent(Heir) value");
    object_dispose(instance);

    // Whoever is handed an implementation can call it with no send.
    CHECK(class_getMethodImplementation(new_subclass(parent, "Asked"), @selector(value)));
    CHECK_NOTES("Parent(Asked)");

    // The message that triggers +initialize finds a method that it adds.
    CHECK_EQ(send_int((id)objc_getClass("Replaced"), @selector(value)), 3);
    CHECK_NOTES("Replaced");
    return 0;
}
