// object_copy takes its own references, in arrays too, and under Apple's ABI in structs.
//
// abi: apple gnustep
// flags: -fobjc-arc

#include "TestRoot.h"
#include "Tracked.h"

@interface Shelf : TestRoot {
  @public
    id strong[2];
    __weak id weak[2];
#if ABI_APPLE
    struct {
        long number;
        id object;
    } pair;
#endif
}
@end

@implementation Shelf
@end

// ARC code may not call it by name.
static Shelf *copy_of(Shelf *shelf) {
    void *(*copy)(void *, size_t) = dlsym(RTLD_DEFAULT, "object_copy");
    return (__bridge_transfer Shelf *)copy((__bridge void *)shelf, 0);
}

int main(void) {
    @autoreleasepool {
        Shelf *shelf = [Shelf new];
        shelf->weak[0] = shelf->strong[0] = [Tracked new];
        shelf->weak[1] = shelf->strong[1] = [Tracked new];
#if ABI_APPLE
        shelf->pair.object = [Tracked new];
#endif
        Shelf *copy = copy_of(shelf);
        shelf = nil;
        CHECK_EQ(live_objects(), 2 + ABI_APPLE);
        CHECK(copy->weak[1] == copy->strong[1]);
        copy->strong[1] = nil;
        CHECK(copy->weak[1] == nil);
    }
    CHECK_EQ(live_objects(), 0);
}
