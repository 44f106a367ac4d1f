// Opens the images named on the command line, and gives each the objects of every other.

#include "host.h"

#include <objc/objc-arc.h>
#include <objc/objc-sync.h>

// The image that defines the object's class, and the one whose code handles it.
static const struct image *owner;
static const struct image *user;

static void sends(id object) {
    CHECK_STR(user->origin_of(object), owner->name);
    CHECK_EQ(user->quad_of(object, 10).values[3], 13);
    CHECK(user->half_of(object, 5) == 2.5);
}

static void selectors_and_protocols(id object) {
    CHECK(sel_isEqual(user->origin_selector(), owner->origin_selector()));
    CHECK(class_respondsToSelector(object_getClass(object), user->origin_selector()));
    CHECK(protocol_isEqual(user->protocol(), owner->protocol()));
    CHECK(class_conformsToProtocol(object_getClass(object), user->protocol()));
}

static const char *swizzled_origin(UNUSED id self, UNUSED SEL selector) {
    return "swizzled";
}

static void swizzling(id object) {
    Method method = class_getInstanceMethod(object_getClass(object), user->origin_selector());
    IMP original = method_setImplementation(method, AS_IMP(swizzled_origin));
    CHECK_STR(user->origin_of(object), "swizzled");
    CHECK_STR(owner->origin_of(object), "swizzled");
    method_setImplementation(method, original);
    CHECK_STR(user->origin_of(object), owner->name);
}

static void check_held_twice(id object) {
    CHECK_EQ(objc_sync_exit(object), 0);
    CHECK_EQ(objc_sync_exit(object), 0);
    CHECK(objc_sync_exit(object) != 0);
    objc_sync_enter(object);
    objc_sync_enter(object);
}

static void lock_in_owner(id object) {
    owner->while_locked(check_held_twice, object);
}

static void raise_while_locked(id object) {
    owner->while_locked(user->raise, object);
}

static void locks(id object) {
    user->while_locked(lock_in_owner, object);
    CHECK(objc_sync_exit(object) != 0);
}

static void exceptions(id object) {
    CHECK_EQ(user->catching(owner->raise, object), object);
    CHECK_NOTES(user == owner ? "own finally" : "other finally");
    CHECK_EQ(owner->catching(raise_while_locked, object), object);
    CHECK_NOTES("own finally");
    CHECK(objc_sync_exit(object) != 0);
}

static void autorelease_in_both(id object) {
    owner->autorelease(object);
    user->autorelease(object);
    CHECK_EQ(*owner->live, 1);
}

static void lifetime(void) {
    static char key;
    id holder = user->make();
    id object = owner->make();
    id weak;
    objc_initWeak(&weak, object);
    objc_setAssociatedObject(holder, &key, object, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    user->release(object);
    CHECK_EQ(objc_loadWeakRetained(&weak), object);
    owner->release(holder);

    user->retain(object);
    user->in_pool(autorelease_in_both, object);
    CHECK_EQ(*owner->live, 0);
    CHECK_EQ(*user->live, 0);
    CHECK_EQ(objc_loadWeakRetained(&weak), nil);
    objc_destroyWeak(&weak);
}

int main(int argc, char **argv) {
    const struct image *images[argc];
    CHECK(argc > 2);
    for (int i = 1; i < argc; i++) {
        images[i] = open_image(argv[i]);
        // Each image is in use before the next one comes.
        images[i]->release(images[i]->make());
    }

    for (int i = 1; i < argc; i++) {
        for (int j = 1; j < argc; j++) {
            owner = images[i];
            user = images[j];
            printf("objects of %s in code of %s\n", owner->name, user->name);
            id object = owner->make();
            sends(object);
            selectors_and_protocols(object);
            swizzling(object);
            locks(object);
            exceptions(object);
            user->release(object);
            lifetime();
        }
    }
}
