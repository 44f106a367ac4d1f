// Blocks are objects: the ARC entry points, associations and, under Apple's ABI, messages work.
//
// abi: apple gnustep
// flags: -fblocks

#include <Block.h>

#include "TestRoot.h"
#include "Tracked.h"

typedef void (^Action)(void);

static void through_entry_points(void) {
    id captured = [Tracked newLabelled:"captured"];
    Action stack = ^{
        [captured checkAlive];
    };
    id heap = objc_retainBlock(stack);
    CHECK(heap != stack);
    CHECK_EQ(objc_retainBlock(nil), nil);
    CHECK(object_getClass(heap) != object_getClass(stack));
    [captured release];

    id value = [Tracked newLabelled:"association"];
    objc_setAssociatedObject(heap, &heap, value, OBJC_ASSOCIATION_RETAIN);
    [value release];

    CHECK_EQ(objc_retain(heap), heap);
    Block_release(heap);
    @autoreleasepool {
        objc_autorelease(heap);
        ((Action)heap)();
        CHECK_NOTES("");
    }
    CHECK_NOTES("captured association");
}

#if ABI_APPLE
static void through_messages(void) {
    id captured = [Tracked newLabelled:"captured"];
    id stack = ^{
        [captured checkAlive];
    };
    id heap = [stack copy];
    [captured release];
    CHECK(heap != stack);
    CHECK([heap isKindOfClass:[NSObject class]]);
    CHECK([heap isEqual:heap]);

    // Dynamic selectors keep the compiler from calling the entry points instead.
    CHECK_EQ([heap performSelector:@selector(retain)], heap);
    CHECK_EQ([heap copy], heap);
    [heap performSelector:@selector(release)];
    [heap release];
    CHECK_NOTES("");
    [heap release];
    CHECK_NOTES("captured");
}
#endif

int main(void) {
    through_entry_points();
#if ABI_APPLE
    through_messages();
#endif
}
