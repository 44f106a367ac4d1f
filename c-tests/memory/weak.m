// The weak entry points: references follow stores, copies and moves, and become nil at death.

#include "TestRoot.h"
#include "Tracked.h"

static id load(id *reference) {
    id object = objc_loadWeakRetained(reference);
    objc_release(object);
    return object;
}

static void loading(void) {
    id object = [Tracked new];
    id weak;
    CHECK_EQ(objc_initWeak(&weak, object), object);
    CHECK_EQ([object retainCount], 1);

    void *pool = objc_autoreleasePoolPush();
    CHECK_EQ(objc_loadWeak(&weak), object);
    [object release];
    CHECK_EQ(live_objects(), 1);
    objc_autoreleasePoolPop(pool);
    CHECK_EQ(live_objects(), 0);
    CHECK_EQ(load(&weak), nil);
    objc_destroyWeak(&weak);
}

static void storing(void) {
    id first = [Tracked new];
    id second = [Tracked new];
    id weak = nil;
    CHECK_EQ(objc_storeWeak(&weak, first), first);
    CHECK_EQ(objc_storeWeak(&weak, second), second);
    CHECK_EQ(objc_storeWeak(&weak, second), second);
    [first release];
    CHECK_EQ(load(&weak), second);
    CHECK_EQ(objc_storeWeak(&weak, nil), nil);
    CHECK_EQ(load(&weak), nil);
    [second release];
}

static void copying_and_moving(void) {
    id object = [Tracked new];
    id original;
    id copy;
    id moved;
    objc_initWeak(&original, object);
    objc_copyWeak(&copy, &original);
    objc_moveWeak(&moved, &original);
    objc_destroyWeak(&original);
    CHECK_EQ(load(&copy), object);
    CHECK_EQ(load(&moved), object);

    // A destroyed reference is the program's memory again.
    original = object;
    [object release];
    CHECK(original != nil);
    CHECK_EQ(load(&copy), nil);
    CHECK_EQ(load(&moved), nil);
    objc_destroyWeak(&copy);
    objc_destroyWeak(&moved);
}

static void many_references(void) {
    enum { COUNT = 1000 };
    id references[COUNT];
    id object = [Tracked new];
    for (int i = 0; i < COUNT; i++) {
        objc_initWeak(&references[i], object);
    }
    for (int i = 0; i < COUNT; i += 3) {
        objc_storeWeak(&references[i], nil);
    }
    for (int i = 0; i < COUNT; i++) {
        CHECK_EQ(load(&references[i]), i % 3 ? object : nil);
    }
    [object release];
    for (int i = 0; i < COUNT; i++) {
        CHECK_EQ(load(&references[i]), nil);
        objc_destroyWeak(&references[i]);
    }
}

static void immortal(id value) {
    id weak;
    id copy;
    CHECK_EQ(objc_initWeak(&weak, value), value);
    objc_copyWeak(&copy, &weak);
    objc_destroyWeak(&weak);
    CHECK_EQ(load(&copy), value);
    objc_destroyWeak(&copy);
}

int main(void) {
    loading();
    storing();
    copying_and_moving();
    many_references();
    immortal(nil);
    immortal([Tracked class]);
    immortal((id)(uintptr_t)0x12341);
    CHECK_EQ(live_objects(), 0);
}
