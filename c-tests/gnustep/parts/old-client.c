#include <objc/runtime.h>

#include "check.h"

int main(void) {
    // GCC's runtime and Apple's give a name here.
    CHECK_STR(object_getClassName(nil), NULL);
    CHECK_EQ(objc_sizeof_type("v"), 0);
    puts("ok");
    return 0;
}
