// GNUstep's marker methods let the runtime count and allocate without sending the messages.
//
// abi: gnustep

#include <objc/objc-arc.h>
#include <objc/runtime.h>

#include "check.h"

__attribute__((objc_root_class))
@interface Fast {
    Class isa;
}
@end

@implementation Fast
+ (void)_TrivialAllocInit {
}

- (void)_ARCCompliantRetainRelease {
}

+ (Class)class {
    return self;
}

+ (id)alloc {
    note("alloc");
    return class_createInstance(self, 0);
}

+ (id)allocWithZone:(void *)UNUSED zone {
    note("allocWithZone");
    return class_createInstance(self, 0);
}

- (id)init {
    note("init");
    return self;
}

// These would recurse for ever if the runtime sent them.
- (id)retain {
    note("retain");
    return objc_retain(self);
}

- (oneway void)release {
    note("release");
    objc_release(self);
}

- (void)dealloc {
    note("dealloc");
    object_dispose(self);
}
@end

// Its methods come from a class without the markers.
@interface Slow : Fast
@end

@implementation Slow
+ (id)alloc {
    note("slow-alloc");
    return class_createInstance(self, 0);
}

- (id)init {
    note("slow-init");
    return self;
}

- (oneway void)release {
    note("slow-release");
    objc_release_fast_np(self);
}
@end

static void marker(UNUSED id self, UNUSED SEL selector) {
}

int main(void) {
    id fast = objc_alloc_init([Fast class]);
    objc_release(objc_retain(fast));
    objc_release(fast);
    objc_release(objc_allocWithZone([Fast class]));
    CHECK_NOTES("dealloc dealloc");

    objc_release(objc_alloc_init([Slow class]));
    CHECK_NOTES("slow-alloc slow-init slow-release dealloc");

    class_addMethod([Slow class], @selector(_ARCCompliantRetainRelease), AS_IMP(marker), "v@:");
    objc_release(class_createInstance([Slow class], 0));
    CHECK_NOTES("dealloc");
}
