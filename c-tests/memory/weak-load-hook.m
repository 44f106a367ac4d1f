// A weak load of an object that counts for itself passes through _objc_weak_load.
//
// abi: gnustep

#include <objc/hooks.h>

#include "TestRoot.h"
#include "Tracked.h"

@interface Counter : Tracked {
  @public
    int extra;
}
@end

@implementation Counter
- (id)retain {
    extra++;
    return self;
}

- (oneway void)release {
    if (extra-- == 0) {
        objc_delete_weak_refs(self);
        [self dealloc];
    }
}
@end

static BOOL willing = YES;

static id filter(id object) {
    note("hook");
    return willing ? object : nil;
}

int main(void) {
    _objc_weak_load = filter;
    Counter *object = [Counter new];
    id weak;
    objc_initWeak(&weak, object);
    CHECK_EQ(objc_loadWeakRetained(&weak), object);
    CHECK_NOTES("hook");
    CHECK_EQ(object->extra, 1);
    [object release];

    willing = NO;
    CHECK_EQ(objc_loadWeakRetained(&weak), nil);
    CHECK_NOTES("hook");

    willing = YES;
    [object release];
    CHECK_EQ(objc_loadWeakRetained(&weak), nil);
    CHECK_NOTES("");
    objc_destroyWeak(&weak);
}
