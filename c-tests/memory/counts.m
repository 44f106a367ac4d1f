// Each ARC entry point changes the count as its name says, and passes nil through.

#include "TestRoot.h"
#include "Tracked.h"

static void retain_and_release(void) {
    id object = [Tracked newLabelled:"died"];
    CHECK_EQ([object retainCount], 1);
    CHECK_EQ(objc_retain(object), object);
    CHECK_EQ([object retain], object);
    CHECK_EQ([object retainCount], 3);
    objc_release(object);
    [object release];
    CHECK_NOTES("");
    objc_release(object);
    CHECK_NOTES("died");
}

static void autoreleasing(void) {
    id object = [Tracked new];
    void *pool = objc_autoreleasePoolPush();
    CHECK_EQ(objc_autorelease(objc_retain(object)), object);
    CHECK_EQ(objc_retainAutorelease(object), object);
    CHECK_EQ(objc_autoreleaseReturnValue(objc_retain(object)), object);
    CHECK_EQ(objc_retainAutoreleaseReturnValue(object), object);
    CHECK_EQ([object retainCount], 5);
    objc_autoreleasePoolPop(pool);
    CHECK_EQ([object retainCount], 1);
    [object release];
}

static void store_strong(void) {
    id first = [Tracked newLabelled:"first"];
    id second = [Tracked newLabelled:"second"];
    id slot = nil;
    objc_storeStrong(&slot, first);
    [first release];
    // The slot holds the only reference, so releasing before retaining would be fatal.
    objc_storeStrong(&slot, first);
    CHECK_NOTES("");
    objc_storeStrong(&slot, second);
    CHECK_EQ(slot, second);
    CHECK_NOTES("first");
    [second release];
    objc_storeStrong(&slot, nil);
    CHECK_EQ(slot, nil);
    CHECK_NOTES("second");
}

static void uncounted(id value) {
    void *pool = objc_autoreleasePoolPush();
    CHECK_EQ(objc_retain(value), value);
    CHECK_EQ(objc_autorelease(value), value);
    CHECK_EQ(objc_retainAutorelease(value), value);
    CHECK_EQ(objc_autoreleaseReturnValue(value), value);
    CHECK_EQ(objc_retainAutoreleaseReturnValue(value), value);
    CHECK_EQ(objc_retainAutoreleasedReturnValue(value), value);
    objc_release(value);
    objc_release(value);
    objc_autoreleasePoolPop(pool);
}

int main(void) {
    uncounted(nil);
    uncounted([Tracked class]);
    uncounted((id)(uintptr_t)0x12341);
    retain_and_release();
    autoreleasing();
    store_strong();
    CHECK_EQ(live_objects(), 0);
}
