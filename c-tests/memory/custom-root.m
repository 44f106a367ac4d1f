// A root class of the program's own is counted through the _objc_root functions.
//
// abi: apple

#include <objc/objc-arc.h>
#include <objc/runtime.h>

#include "check.h"

__attribute__((objc_root_class))
@interface Root {
    Class isa;
}
@end

@implementation Root
+ (id)alloc {
    return _objc_rootAlloc(self);
}

+ (id)allocWithZone:(void *)zone {
    return _objc_rootAllocWithZone(self, zone);
}

- (id)init {
    return _objc_rootInit(self);
}

- (id)retain {
    return _objc_rootRetain(self);
}

- (oneway void)release {
    _objc_rootRelease(self);
}

- (id)autorelease {
    return _objc_rootAutorelease(self);
}

- (BOOL)allowsWeakReference {
    return !_objc_rootIsDeallocating(self);
}

- (BOOL)retainWeakReference {
    return !!_objc_rootTryRetain(self);
}

- (void)dealloc {
    CHECK(_objc_rootIsDeallocating(self));
    CHECK(!_objc_rootTryRetain(self));
    note("dealloc");
    _objc_rootDealloc(self);
}
@end

int main(void) {
    id object = [[Root alloc] init];
    CHECK_EQ(_objc_rootRetainCount(object), 1);
    CHECK(!_objc_rootIsDeallocating(object));

    id weak;
    objc_initWeak(&weak, object);
    @autoreleasepool {
        CHECK_EQ([[object retain] autorelease], object);
        CHECK_EQ(objc_loadWeak(&weak), object);
        CHECK_EQ(_objc_rootRetainCount(object), 3);
    }
    CHECK_NOTES("");

    [object release];
    CHECK_NOTES("dealloc");
    CHECK_EQ(weak, nil);
    objc_destroyWeak(&weak);
}
