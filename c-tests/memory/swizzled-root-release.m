// Swizzling NSObject's own -release takes every subclass off the fast path.
//
// abi: apple

#include "TestRoot.h"
#include "Tracked.h"

static IMP original;

static void noting_release(id self, SEL selector) {
    note("release");
    CAST(void (*)(id, SEL), original)(self, selector);
}

int main(void) {
    id object = [Tracked newLabelled:"died"];
    objc_release(objc_retain(object));

    Method method = class_getInstanceMethod([NSObject class], @selector(release));
    original = method_setImplementation(method, AS_IMP(noting_release));
    objc_release(object);
    CHECK_NOTES("release died");
}
