// GNUstep's debugging functions count the entries in this thread's pools.
//
// abi: gnustep

#include "TestRoot.h"
#include "Tracked.h"

static void *check_empty(UNUSED void *argument) {
    CHECK_EQ(objc_arc_autorelease_count_np(), 0);
    return NULL;
}

int main(void) {
    id twice = [Tracked new];
    id never = [Tracked new];
    @autoreleasepool {
        objc_retainAutorelease(twice);
        @autoreleasepool {
            objc_retainAutorelease(twice);
            objc_autorelease([Tracked new]);
            CHECK_EQ(objc_arc_autorelease_count_np(), 3);
            CHECK_EQ(objc_arc_autorelease_count_for_object_np(twice), 2);
            CHECK_EQ(objc_arc_autorelease_count_for_object_np(never), 0);
            join_thread(start_thread(check_empty, NULL));
        }
        CHECK_EQ(objc_arc_autorelease_count_np(), 1);
    }
    CHECK_EQ(objc_arc_autorelease_count_for_object_np(twice), 0);
    [twice release];
    [never release];
}
