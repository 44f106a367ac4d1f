// A class with a count of its own is asked before a weak store and at each load.
//
// abi: apple gcc

#include "TestRoot.h"
#include "Tracked.h"

static BOOL willing = YES;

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
        [self dealloc];
    }
}

- (BOOL)allowsWeakReference {
    note("allows");
    return willing;
}

- (BOOL)retainWeakReference {
    note("retain");
    extra += willing;
    return willing;
}
@end

int main(void) {
    Counter *object = [Counter new];
    id weak;
    CHECK_EQ(objc_initWeakOrNil(&weak, object), object);
    CHECK_NOTES("allows");
    CHECK_EQ(objc_loadWeakRetained(&weak), object);
    CHECK_NOTES("retain");
    CHECK_EQ(object->extra, 1);
    [object release];

    willing = NO;
    id refused = nil;
    CHECK_EQ(objc_loadWeakRetained(&weak), nil);
    CHECK_EQ(objc_storeWeakOrNil(&refused, object), nil);
    CHECK_NOTES("retain allows");
#if ABI_APPLE
    CHECK_ABORTS(FATAL "Counter", objc_storeWeak(&refused, object));
#endif

    [object release];
    CHECK_EQ(live_objects(), 0);
    CHECK_EQ(weak, nil);
    objc_destroyWeak(&weak);
}
