// A returned object that its caller claims skips the pool. No other claim may take it.
//
// with: handshake-callee.m -fobjc-arc
// with: handshake-callers.m -fobjc-arc
// link: -Wl,-z,lazy

#include "TestRoot.h"
#include "Tracked.h"
#include "parts/handshake.h"

id new_object(void) {
    return [Tracked new];
}

id return_unchanged(id object) {
    return object;
}

// The first round runs before the claim's PLT slot is bound.
static void claimed_objects_skip_the_pool(void) {
    for (int round = 0; round < 2; round++) {
        claim_and_drop();
        CHECK_EQ(live_objects(), 0);
        ignore_result();
        CHECK_EQ(live_objects(), 0);
    }
}

static void unclaimed_objects_go_to_the_pool(void) {
    id first = return_new_object();
    id second = return_new_object();
    // It belongs to the pool that was current at the return, not to this one.
    objc_autoreleasePoolPop(objc_autoreleasePoolPush());
    [first checkAlive];
    [second checkAlive];
    CHECK_EQ(live_objects(), 2);
}

static void claim_of_an_unrelated_object(void) {
    id unrelated = [Tracked new];
    id offered = return_new_object();
    objc_retainAutoreleasedReturnValue(unrelated);
    CHECK_EQ([unrelated retainCount], 2);
    CHECK_EQ([offered retainCount], 1);

    return_new_object();
    CHECK_EQ(objc_unsafeClaimAutoreleasedReturnValue(unrelated), unrelated);
    CHECK_EQ([unrelated retainCount], 2);
    [unrelated release];
    [unrelated release];
    CHECK_EQ(live_objects(), 2);
}

// This caller counts on the pool, so a later claim of the same object must not take its reference.
static void claim_from_another_call(void) {
    id offered = return_new_object();
    claim_unchanged(offered);
    CHECK_EQ(live_objects(), 1);
    [offered checkAlive];
}

static void *leave_unclaimed(UNUSED void *argument) {
    [return_new_object() checkAlive];
    return NULL;
}

static void in_own_pool(void (*body)(void)) {
    @autoreleasepool {
        body();
    }
    CHECK_EQ(live_objects(), 0);
}

int main(void) {
    in_own_pool(claimed_objects_skip_the_pool);
    in_own_pool(unclaimed_objects_go_to_the_pool);
    in_own_pool(claim_of_an_unrelated_object);
    in_own_pool(claim_from_another_call);
    join_thread(start_thread(leave_unclaimed, NULL));
    CHECK_EQ(live_objects(), 0);
}
