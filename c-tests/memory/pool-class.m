// A Foundation's NSAutoreleasePool that does not defer to the runtime is driven by messages.
//
// abi: gnustep

#include "TestRoot.h"
#include "Tracked.h"

static id pooled;

@interface NSAutoreleasePool : TestRoot
@end

@implementation NSAutoreleasePool
+ (id)new {
    note("new");
    return class_createInstance(self, 0);
}

+ (void)addObject:(id)object {
    note("add");
    pooled = object;
}

- (oneway void)release {
    note("release");
    [pooled release];
    object_dispose(self);
}
@end

int main(void) {
    void *pool = objc_autoreleasePoolPush();
    objc_autorelease([Tracked newLabelled:"died"]);
    objc_autoreleasePoolPop(pool);
    CHECK_NOTES("new add release died");
}
