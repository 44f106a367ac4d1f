// Associated objects under each policy, on instances and on classes.

#include "TestRoot.h"
#include "Tracked.h"

static char key;
static char other_key;

static void check_policy(id owner, objc_AssociationPolicy policy, BOOL copies, BOOL atomic) {
    Class original_class = object_getClass(owner);
    id value = [Tracked new];
    objc_setAssociatedObject(owner, &key, value, policy);
    [value release];
    CHECK_EQ(live_objects(), 1);
    CHECK_EQ(object_getClass(owner), original_class);

    void *pool = objc_autoreleasePoolPush();
    id stored = objc_getAssociatedObject(owner, &key);
    [stored checkAlive];
    CHECK_EQ(stored != value, copies);
    CHECK_EQ(objc_getAssociatedObject(owner, &other_key), nil);

    // An atomic get leaves a reference in the pool.
    objc_setAssociatedObject(owner, &key, nil, policy);
    CHECK_EQ(objc_getAssociatedObject(owner, &key), nil);
    CHECK_EQ(live_objects(), atomic);
    objc_autoreleasePoolPop(pool);
    CHECK_EQ(live_objects(), 0);
}

static void check_assign(id owner) {
    // Not an object at all, so any message to it would crash.
    static long word;
    objc_setAssociatedObject(owner, &key, (id)&word, OBJC_ASSOCIATION_ASSIGN);
    CHECK_EQ(objc_getAssociatedObject(owner, &key), &word);
    objc_setAssociatedObject(owner, &key, nil, OBJC_ASSOCIATION_RETAIN);
}

static void check_policies(id owner) {
    check_assign(owner);
    check_policy(owner, OBJC_ASSOCIATION_RETAIN_NONATOMIC, NO, NO);
    check_policy(owner, OBJC_ASSOCIATION_COPY_NONATOMIC, YES, NO);
    check_policy(owner, OBJC_ASSOCIATION_RETAIN, NO, YES);
    check_policy(owner, OBJC_ASSOCIATION_COPY, YES, YES);
}

static void give(id owner, const void *name, const char *label) {
    id value = [Tracked newLabelled:label];
    objc_setAssociatedObject(owner, name, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    [value release];
}

static void replacing_and_removing(id owner) {
    give(owner, &key, "first");
    give(owner, &key, "second");
    CHECK_NOTES("first");
    id same = objc_getAssociatedObject(owner, &key);
    objc_setAssociatedObject(owner, &key, same, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    CHECK_NOTES("");

    give(owner, NULL, NULL);
    CHECK(objc_getAssociatedObject(owner, NULL) != nil);
    objc_removeAssociatedObjects(owner);
    CHECK_NOTES("second");
    CHECK_EQ(objc_getAssociatedObject(owner, &key), nil);
    CHECK_EQ(live_objects(), 0);
}

int main(void) {
    id owner = [TestRoot new];
    check_policies(owner);
    check_policies([TestRoot class]);
    replacing_and_removing(owner);
    replacing_and_removing([TestRoot class]);

    static char keys[100];
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        give(owner, &keys[i], NULL);
    }
    CHECK_EQ(live_objects(), COUNT_OF(keys));
#if !ABI_APPLE
    // Here the first word is a plain class pointer, which a hidden subclass would change.
    CHECK_EQ(*(Class *)owner, [TestRoot class]);
#endif
    [owner release];
    CHECK_EQ(live_objects(), 0);

    objc_setAssociatedObject(nil, &key, nil, OBJC_ASSOCIATION_RETAIN);
    CHECK_EQ(objc_getAssociatedObject(nil, &key), nil);
}
