// Under GNUstep's ABI a thrown object is first sent -rethrow, so that a box can throw its content.
//
// abi: gnustep

#include "TestRoot.h"
#include "Tracked.h"
#include "parts/errors.h"

static id content;

@interface Box : TestRoot
@end

@implementation Box
- (void)rethrow {
    throw_object(content);
}
@end

int main(void) {
    id box = [Box new];
    content = [Error new];
    @try {
        throw_object(box);
    } @catch (id caught) {
        note("%s", object_getClassName(caught));
    }
    CHECK_NOTES("Error");
    [box release];
    [content release];
}
