// objc_test_capability owns up to what this runtime has, and to what it leaves out.

#include <objc/capabilities.h>

#include "check.h"

int main(void) {
    CHECK(objc_test_capability(OBJC_CAP_EXCEPTIONS));
    CHECK(objc_test_capability(OBJC_CAP_SYNCRONIZE));
    CHECK(objc_test_capability(OBJC_CAP_PROPERTIES));
    CHECK(objc_test_capability(OBJC_CAP_PROPERTY_INTROSPECTION));
    CHECK(objc_test_capability(OBJC_CAP_OPTIONAL_PROTOCOLS));
    CHECK(objc_test_capability(OBJC_CAP_NONFRAGILE_IVARS));
    CHECK(objc_test_capability(OBJC_CAP_REGISTERED_COMPATIBILITY_ALIASES));
    CHECK(objc_test_capability(OBJC_CAP_ARC));
    CHECK(objc_test_capability(OBJC_DEVELOPER_MODE));
    CHECK(objc_test_capability(OBJC_CAP_ASSOCIATED_REFERENCES));
    CHECK(objc_test_capability(OBJC_CAP_SMALL_OBJECTS));

    CHECK(!objc_test_capability(OBJC_CAP_GARBAGE_COLLECTION));
    CHECK(!objc_test_capability(OBJC_CAP_TYPE_DEPENDENT_DISPATCH));
    CHECK(!objc_test_capability(OBJC_CAP_PROTOTYPES));
    CHECK(!objc_test_capability(OBJC_CAP_TRACING));

    CHECK(!objc_test_capability(-1));
    CHECK(!objc_test_capability(32));
    CHECK(!objc_test_capability(INT_MAX));
    return 0;
}
