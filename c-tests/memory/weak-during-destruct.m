// A weak reference that an associated value takes to its owner, as that is destroyed, is zeroed.
//
// abi: apple gnustep

#include "TestRoot.h"
#include "Tracked.h"

static id owner;
static id weak;

@interface Mourner : Tracked
@end

@implementation Mourner
- (void)dealloc {
    CHECK_EQ(objc_initWeak(&weak, owner), owner);
    [super dealloc];
}
@end

int main(void) {
    owner = [TestRoot new];
    id mourner = [Mourner new];
    objc_setAssociatedObject(owner, &owner, mourner, OBJC_ASSOCIATION_RETAIN);
    [mourner release];
    object_dispose(owner);
    CHECK_EQ(live_objects(), 0);
    CHECK_EQ(weak, nil);
}
