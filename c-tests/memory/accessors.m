// Synthesized accessors retain or copy the new value and release the old.

#include "TestRoot.h"
#include "Tracked.h"
#include "parts/Holder.h"

static void retaining(Holder *holder) {
    id value = [Tracked newLabelled:"died"];
    holder.retained = value;
    holder.atomicRetained = value;
    CHECK_EQ([value retainCount], 3);
    [value release];
    holder.retained = nil;
    holder.atomicRetained = value;
    CHECK_EQ([value retainCount], 1);

    // What an atomic getter returned outlives the property.
    void *pool = objc_autoreleasePoolPush();
    CHECK_EQ(holder.atomicRetained, value);
    holder.atomicRetained = nil;
    CHECK_NOTES("");
    objc_autoreleasePoolPop(pool);
    CHECK_NOTES("died");
}

static void copying(Holder *holder) {
    id value = [Tracked new];
    void *pool = objc_autoreleasePoolPush();
    holder.copied = value;
    holder.atomicCopied = value;
    CHECK_EQ(live_objects(), 3);
    CHECK_EQ([value retainCount], 1);

    // The value already held is copied too.
    id first = holder.copied;
    holder.copied = first;
    CHECK(holder.copied != first);
    [holder.atomicCopied checkAlive];
    objc_autoreleasePoolPop(pool);

    holder.copied = nil;
    holder.atomicCopied = nil;
    [value release];
    CHECK_EQ(live_objects(), 0);
}

static void structure(Holder *holder) {
    struct wide given = {{1, 2, 3, 4, 5, 6, 7, 8}};
    holder.wide = given;
    struct wide got = holder.wide;
    CHECK(memcmp(&got, &given, sizeof got) == 0);
}

int main(void) {
    Holder *holder = [Holder new];
    retaining(holder);
    copying(holder);
    structure(holder);
    [holder release];
}
