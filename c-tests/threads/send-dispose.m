// Subclasses come and go while other threads send to, edit and look up their superclass.

#include "parts/racing.h"

@implementation Target
- (int)version {
    return 1;
}
@end

static Target *object;

static void send(void) {
    CHECK_EQ([object version], 1);
    CHECK_EQ(objc_getClass("Target"), object_getClass(object));
    // An edit visits the subclasses, the one being disposed of among them.
    Method method = class_getInstanceMethod([Target class], @selector(version));
    method_setImplementation(method, method_getImplementation(method));
}

static void create_and_dispose(void) {
    for (int round = 0; round < scaled(2000); round++) {
        // The name, and often the address, is that of the class before, whose cache must be gone.
        Class cls = new_subclass([Target class], "Fleeting");
        if (round % 2) {
            class_addMethod(cls, @selector(version), AS_IMP(returns_2), "i@:");
        }
        Target *instance = [cls new];
        CHECK_EQ([instance version], 1 + round % 2);
        [instance release];
        objc_disposeClassPair(cls);
    }
}

int main(void) {
    object = [Target new];
    race(send, create_and_dispose);
    [object release];
}
