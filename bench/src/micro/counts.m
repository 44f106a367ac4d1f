// Reference counts, pools, weak references and associations. GCC's ABI has none of them.
#include "harness.h"
#include "root.h"

static void retain_and_release(long count) {
    id object = [Item new];
    for (long i = 0; i < count; i++) {
        objc_release(objc_retain(object));
    }
    release_last(object);
}
CASE(retain, "retain-release", .run = retain_and_release)

static void create_and_release(long count) {
    Class cls = [Item class];
    long before = deaths;
    for (long i = 0; i < count; i++) {
        objc_release(class_createInstance(cls, 0));
    }
    CHECK(deaths == before + count);
}
CASE(create, "create-release", .run = create_and_release)

enum { POOL_SIZE = 100 };

static void autorelease_and_pop(long count) {
    id object = [Item new];
    for (long i = 0; i < count; i++) {
        void *pool = objc_autoreleasePoolPush();
        for (int j = 0; j < POOL_SIZE; j++) {
            objc_autorelease(objc_retain(object));
        }
        objc_autoreleasePoolPop(pool);
    }
    release_last(object);
}
CASE(autorelease, "autorelease", .run = autorelease_and_pop, .operations = POOL_SIZE)

static void load_weak(long count) {
    id object = [Item new];
    id weak;
    objc_initWeak(&weak, object);
    for (long i = 0; i < count; i++) {
        id loaded = objc_loadWeakRetained(&weak);
        CHECK(loaded == object);
        objc_release(loaded);
    }
    release_last(object);
    CHECK(objc_loadWeakRetained(&weak) == nil);
    objc_destroyWeak(&weak);
}
CASE(weak_load, "weak-load", .run = load_weak)
CASE(weak_load_paired, "weak-load-2t", .run = load_weak, .paired = true)

static void outlive_object(long count) {
    Class cls = [Item class];
    long before = deaths;
    for (long i = 0; i < count; i++) {
        id object = class_createInstance(cls, 0);
        id weak;
        objc_initWeak(&weak, object);
        objc_release(object);
        // Loading is another case's work, so only a batch's first reference is looked at.
        CHECK(i > 0 || objc_loadWeakRetained(&weak) == nil);
        objc_destroyWeak(&weak);
    }
    CHECK(deaths == before + count);
}
CASE(weak_death, "weak-death", .run = outlive_object)
CASE(weak_death_paired, "weak-death-2t", .run = outlive_object, .paired = true)

static char key;
static id lasting_owner, lasting_value;

static void associate(void) {
    lasting_owner = [Item new];
    lasting_value = [Item new];
    objc_setAssociatedObject(lasting_owner, &key, lasting_value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
}

static void get_association(long count) {
    id owner = lasting_owner, value = lasting_value;
    // A runtime is free to autorelease what it returns.
    void *pool = objc_autoreleasePoolPush();
    for (long i = 0; i < count; i++) {
        CHECK(objc_getAssociatedObject(owner, &key) == value);
    }
    objc_autoreleasePoolPop(pool);
}
CASE(association_get, "association-get", .run = get_association, .prepare = associate)

static void associate_and_die(long count) {
    Class cls = [Item class];
    id value = [Item new];
    long before = deaths;
    for (long i = 0; i < count; i++) {
        id owner = class_createInstance(cls, 0);
        objc_setAssociatedObject(owner, &key, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        objc_release(owner);
    }
    CHECK(deaths == before + count);
    release_last(value);
}
CASE(association_death, "association-death", .run = associate_and_die)
