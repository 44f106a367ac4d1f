// A weak load that races stores and last releases gives a live object or nil.

#include "TestRoot.h"
#include "Tracked.h"

@interface Overrider : Tracked
@end

@implementation Overrider
- (oneway void)release {
    [super release];
}
@end

static id shared;

static void store_and_load(int index) {
    Class cls = index % 2 ? [Overrider class] : [Tracked class];
    for (int round = 0; round < scaled(20000); round++) {
        id object = [cls new];
        objc_storeWeak(&shared, object);
        objc_release(object);

        id copy;
        objc_copyWeak(&copy, &shared);
        id loaded = objc_loadWeakRetained(round % 2 ? &shared : &copy);
        [loaded checkAlive];
        objc_release(loaded);
        objc_destroyWeak(&copy);
    }
}

int main(void) {
    run_threads(4, store_and_load);
    CHECK_EQ(objc_loadWeakRetained(&shared), nil);
    CHECK_EQ(live_objects(), 0);
}
