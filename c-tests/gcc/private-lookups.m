// The lookups that compiled code and SOPE call, and that GCC's headers do not declare.
//
// abi: gcc

#include "TestRoot.h"
#include "sending.h"

// Under other names, because gcc declares some of these itself.
Class required_class(const char *name) __asm__("objc_get_class");
Class required_metaclass(const char *name) __asm__("objc_get_meta_class");
Class optional_class(const char *name) __asm__("objc_lookup_class");
BOOL responds_to(id object, SEL selector) __asm__("__objc_responds_to");

int main(void) {
    Class root = objc_getClass("TestRoot");
    CHECK_EQ(required_class("TestRoot"), root);
    CHECK_EQ(optional_class("TestRoot"), root);
    CHECK_EQ(required_metaclass("TestRoot"), metaclass_of(root));

    CHECK_EQ(optional_class("Absent"), Nil);
    CHECK_ABORTS("Absent", required_class("Absent"));
    CHECK_ABORTS("Absent", required_metaclass("Absent"));

    id object = [TestRoot new];
    CHECK(responds_to(object, @selector(init)));
    CHECK(!responds_to(object, @selector(alloc)));
    CHECK(responds_to((id)root, @selector(alloc)));
    [object release];
    return 0;
}
