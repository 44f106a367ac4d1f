// Hooks from objc_setHook_getClass form a chain that is asked for classes not found by name.

#include "sending.h"

static objc_hook_getClass before_first, before_second;

static BOOL first_hook(const char *name, Class *result) {
    note("first(%s)", name);
    if (strcmp(name, "OnDemand") == 0) {
        *result = new_subclass(objc_getClass("NSObject"), "MadeOnDemand");
        return YES;
    }
    if (strcmp(name, "Lazy") == 0) {
        // Neither call enters the hook again for this name.
        CHECK_EQ(objc_getClass(name), Nil);
        *result = new_subclass(objc_getClass("NSObject"), name);
        return YES;
    }
    return before_first(name, result);
}

static BOOL second_hook(const char *name, Class *result) {
    note("second(%s)", name);
    return before_second(name, result);
}

int main(void) {
    objc_setHook_getClass(first_hook, &before_first);
    objc_setHook_getClass(second_hook, &before_second);
    CHECK(before_first);
    CHECK_EQ(before_second, first_hook);

    CHECK(objc_getClass("NSObject"));
    CHECK_NOTES("");

    CHECK_EQ(objc_getClass("Absent"), Nil);
    CHECK_NOTES("second(Absent) first(Absent)");

    CHECK_EQ(objc_lookUpClass("Absent"), Nil);
    CHECK_EQ(objc_getMetaClass("Absent"), Nil);
    CHECK_NOTES("second(Absent) first(Absent) second(Absent) first(Absent)");

    // The name is taken, by the class that the hook makes.
    CHECK_EQ(objc_allocateClassPair(Nil, "Lazy", 0), Nil);
    CHECK_STR(class_getName(objc_getClass("Lazy")), "Lazy");
    CHECK_NOTES("second(Lazy) first(Lazy)");

    CHECK_STR(class_getName(objc_getClass("OnDemand")), "MadeOnDemand");
    CHECK_MATCHES(noted_events, "^second\\(OnDemand\\) first\\(OnDemand\\)");
    return 0;
}
