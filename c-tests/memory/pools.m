// Popping a pool releases what came after its push, inner pools included, and nothing else.

#include "TestRoot.h"
#include "Tracked.h"

static void add(const char *label) {
    [[Tracked newLabelled:label] autorelease];
}

static void nesting(void) {
    void *outer = objc_autoreleasePoolPush();
    add("outer");
    void *inner = objc_autoreleasePoolPush();
    add("inner");
    objc_autoreleasePoolPop(objc_autoreleasePoolPush());
    CHECK_NOTES("");
    objc_autoreleasePoolPop(inner);
    CHECK_NOTES("inner");

    objc_autoreleasePoolPush();
    add("abandoned");
    objc_autoreleasePoolPop(outer);
    CHECK_NOTES("abandoned outer");
}

static void many_objects_in_many_pools(void) {
    enum { DEPTH = 600, EACH = 7 };
    void *pools[DEPTH];
    for (int depth = 0; depth < DEPTH; depth++) {
        pools[depth] = objc_autoreleasePoolPush();
        for (int i = 0; i < EACH; i++) {
            add(NULL);
        }
    }
    for (int depth = DEPTH - 1; depth >= 0; depth--) {
        objc_autoreleasePoolPop(pools[depth]);
        CHECK_EQ(live_objects(), depth * EACH);
    }
}

static void one_object_many_times(void) {
    id object = [Tracked new];
    void *pool = objc_autoreleasePoolPush();
    for (int i = 0; i < 5000; i++) {
        objc_retainAutorelease(object);
    }
    objc_autoreleasePoolPop(pool);
    CHECK_EQ([object retainCount], 1);
    [object release];
}

int main(void) {
    nesting();
    many_objects_in_many_pools();
    one_object_many_times();
}
