// Where the three runtimes disagree and no class decides, the ABI of the program's code does.

#include "TestRoot.h"

Class required_class(const char *name) __asm__("objc_get_class");

static SEL typed(const char *types) {
    return sel_registerTypedName("ambiguous", types);
}

int main(void) {
    CHECK_STR(object_getClassName(nil), ABI_APPLE ? "nil" : ABI_GCC ? "Nil" : NULL);
    CHECK(sel_isEqual(typed("i@:"), sel_registerName("ambiguous")));

#if ABI_GCC
    CHECK_EQ(objc_sizeof_type("v"), 1);
    CHECK(sel_isEqual(typed("i@:"), typed("d@:")));
    CHECK_ABORTS(FATAL "Absent", required_class("Absent"));
#elif ABI_GNUSTEP
    CHECK_EQ(objc_sizeof_type("v"), 0);
    CHECK_EQ(required_class("Absent"), Nil);
#endif
    return 0;
}
