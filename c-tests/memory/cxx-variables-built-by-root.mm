// GCC's runtime leaves C++ ivars to the root class. One that builds them does not build them twice.
//
// abi: gcc

#include <objc/message.h>
#include <objc/runtime.h>

#include "check.h"

struct Noted {
    Noted() { note("built"); }
    ~Noted() { note("destroyed"); }
};

static void send_if_present(id object, const char *name) {
    SEL selector = sel_registerName(name);
    if (class_respondsToSelector(object_getClass(object), selector)) {
        CAST(void (*)(id, SEL), objc_msg_lookup(object, selector))(object, selector);
    }
}

ROOT_CLASS
@interface BuildingRoot {
    Class isa;
}
@end

@implementation BuildingRoot
+ (id)make {
    id object = class_createInstance(self, 0);
    send_if_present(object, ".cxx_construct");
    return object;
}

- (void)unmake {
    send_if_present(self, ".cxx_destruct");
    object_dispose(self);
}
@end

@interface Holder : BuildingRoot {
    Noted noted;
}
@end

@implementation Holder
@end

int main() {
    for (int round = 0; round < 2; round++) {
        [[Holder make] unmake];
        CHECK_NOTES("built destroyed");
    }
}
