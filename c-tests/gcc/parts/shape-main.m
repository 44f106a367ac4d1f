#include <objc/Protocol.h>
#include <objc/runtime.h>

#include "check.h"

Protocol *from_gcc(void);
Protocol *from_clang(void);

static void check_copy(Protocol *shape) {
    CHECK_EQ(object_getClass(shape), objc_getClass("Protocol"));
    CHECK_STR(protocol_getName(shape), "Shape");
    CHECK(protocol_isEqual(shape, objc_getProtocol("Shape")));
    CHECK(protocol_conformsToProtocol(shape, objc_getProtocol("Named")));
    CHECK(class_conformsToProtocol(objc_getClass("GccCircle"), shape));
    CHECK(class_conformsToProtocol(objc_getClass("ClangCircle"), shape));

    SEL sides = sel_registerName("sides");
    CHECK_STR(protocol_getMethodDescription(shape, sides, YES, YES).types, IF_64_BITS("i16@0:8", "i8@0:4"));
    CHECK_EQ(protocol_getMethodDescription(shape, sides, YES, NO).name, NULL);

    // These lists would lie past the end of gcc's record.
    CHECK_EQ(protocol_getMethodDescription(shape, sides, NO, YES).name, NULL);
    CHECK_EQ(protocol_copyMethodDescriptionList(shape, NO, NO, NULL), NULL);
    CHECK_EQ(protocol_copyPropertyList(shape, NULL), NULL);
}

int main(void) {
    check_copy(from_gcc());
    check_copy(from_clang());
    CHECK([from_gcc() isEqual:from_clang()]);
    puts("ok");
    return 0;
}
