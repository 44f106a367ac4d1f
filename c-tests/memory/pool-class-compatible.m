// With an NSAutoreleasePool that defers to the runtime, objc_autorelease sends no -autorelease,
// because that method leads back to it.
//
// abi: gnustep

#include "TestRoot.h"
#include "Tracked.h"

@interface NSAutoreleasePool : TestRoot
@end

@implementation NSAutoreleasePool
- (void)_ARCCompatibleAutoreleasePool {
}

+ (void)addObject:(id)object {
    objc_autorelease(object);
}
@end

@interface Custom : Tracked
@end

@implementation Custom
- (id)autorelease {
    note("autorelease");
    [NSAutoreleasePool addObject:self];
    return self;
}
@end

int main(void) {
    @autoreleasepool {
        objc_autorelease([Custom newLabelled:"died"]);
        CHECK_NOTES("");
    }
    CHECK_NOTES("died");
}
