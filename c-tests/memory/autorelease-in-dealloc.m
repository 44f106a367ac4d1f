// An object that is autoreleased during its own -dealloc does not enter a pool that outlives it.
//
// abi: apple gnustep

#include "TestRoot.h"
#include "Tracked.h"

@interface Leaver : Tracked
@end

@implementation Leaver
- (void)dealloc {
    [[self retain] autorelease];
    objc_retainAutorelease(self);
    objc_retainAutoreleaseReturnValue(self);
    [super dealloc];
}
@end

int main(void) {
    id bystander;
    @autoreleasepool {
        [[Leaver new] release];
        bystander = [Tracked new];
        CHECK_EQ(objc_arc_autorelease_count_np(), 0);
    }
    [bystander checkAlive];
    [bystander release];
}
