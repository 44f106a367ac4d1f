// An object's count and weak references survive object_setClass to a class not used before.

#include "TestRoot.h"
#include "Tracked.h"

@interface Unused : Tracked
@end

@implementation Unused
@end

int main(void) {
    id object = [[Tracked new] retain];
    id weak;
    objc_initWeak(&weak, object);
    unsigned long count = [object retainCount];
    object_setClass(object, objc_getClass("Unused"));
    CHECK_EQ(objc_loadWeakRetained(&weak), object);
    [object release];
    CHECK_EQ([object retainCount], count);
    [object release];
    [object release];
    CHECK_EQ(live_objects(), 0);
    CHECK_EQ(objc_loadWeakRetained(&weak), nil);
    objc_destroyWeak(&weak);
}
