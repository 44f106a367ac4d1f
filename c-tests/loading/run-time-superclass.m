// A class made at run time is not disposed of while a compiled class, even unused, descends from it.
//
// abi: gcc gnustep-1.9
// plugin: heir.m

#include "TestRoot.h"
#include "outcome.h"
#include "sending.h"

// The symbol by which the GNU compilers have the linker check that a superclass exists.
long __objc_class_name_Made;

static void dispose_of_made(void) {
    objc_disposeClassPair(objc_getClass("Made"));
}

int main(void) {
    Class made = new_subclass([TestRoot class], "Made");
    open_plugin("heir");
#if ABI_GCC
    // GCC's runtime prints nothing here.
    CHECK_MATCHES(stderr_of(dispose_of_made), "^$");
#else
    CHECK_MATCHES(stderr_of(dispose_of_made), ONE_LINE("Made: it has subclasses"));
#endif
    CHECK_EQ(objc_getClass("Made"), made);
    CHECK_EQ(class_getSuperclass(objc_getClass("Heir")), made);
}
