// The unknown-class handler is asked for a name that is not found, except by objc_lookUpClass.
//
// abi: gcc

#include "TestRoot.h"

static Class supply(const char *name) {
    note("%s", name);
    return strcmp(name, "Supplied") == 0 ? [TestRoot class] : Nil;
}

int main(void) {
    CHECK_EQ(objc_setGetUnknownClassHandler(supply), NULL);
    CHECK(objc_getClass("TestRoot"));
    CHECK_EQ(objc_lookUpClass("Supplied"), Nil);
    CHECK_NOTES("");

    CHECK_EQ(objc_getClass("Absent"), Nil);
    CHECK_EQ(objc_getMetaClass("Absent"), Nil);
    CHECK_NOTES("Absent Absent");
    CHECK_ABORTS("Absent", objc_getRequiredClass("Absent"));

    CHECK_EQ(objc_getClass("Supplied"), [TestRoot class]);
    CHECK_EQ(objc_getRequiredClass("Supplied"), [TestRoot class]);
    CHECK_NOTES("Supplied Supplied");

    CHECK_EQ(objc_setGetUnknownClassHandler(NULL), supply);
    CHECK_EQ(objc_getClass("Absent"), Nil);
    CHECK_NOTES("");
    return 0;
}
