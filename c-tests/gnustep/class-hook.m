// _objc_lookup_class is asked for a name that is not found, except by objc_lookUpClass.
//
// abi: gnustep

#include <objc/hooks.h>

#include "TestRoot.h"

static Class supply(const char *name) {
    note("%s", name);
    return strcmp(name, "Supplied") == 0 ? [TestRoot class] : Nil;
}

int main(void) {
    _objc_lookup_class = supply;
    CHECK(objc_getClass("TestRoot"));
    CHECK_EQ(objc_lookUpClass("Supplied"), Nil);
    CHECK_NOTES("");

    CHECK_EQ(objc_getClass("Absent"), Nil);
    CHECK_NOTES("Absent");

    CHECK_EQ(objc_getClass("Supplied"), [TestRoot class]);
    CHECK_NOTES("Supplied");
    return 0;
}
