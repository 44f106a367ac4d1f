// A protocol is built at run time, and is fixed once it is registered.

#include "parts/lists.h"
#include "sending.h"

static const char *types_in(Protocol *protocol, const char *name, BOOL required, BOOL instance) {
    return protocol_getMethodDescription(protocol, sel_registerName(name), required, instance).types;
}

int main(void) {
    Protocol *parent = objc_allocateProtocol("Parent");
    protocol_addMethodDescription(parent, sel_registerName("inherited"), "v@:", YES, YES);
    objc_registerProtocol(parent);

    char name[] = "Child";
    char types[] = "i@:";
    Protocol *child = objc_allocateProtocol(name);
    protocol_addMethodDescription(child, sel_registerName("a"), types, YES, YES);
    name[0] = types[0] = '?';
    protocol_addMethodDescription(child, sel_registerName("a"), "c@:", YES, NO);
    protocol_addMethodDescription(child, sel_registerName("b"), "d@:", NO, YES);
    protocol_addMethodDescription(child, sel_registerName("b"), "f@:", NO, NO);
    protocol_addProtocol(child, parent);
    objc_property_attribute_t attributes[] = {{"T", "i"}, {"R", ""}};
    protocol_addProperty(child, "age", attributes, COUNT_OF(attributes), YES, YES);

    CHECK_EQ(objc_getProtocol("Child"), NULL);
    objc_registerProtocol(child);
    CHECK_EQ(objc_getProtocol("Child"), child);
    CHECK_EQ(objc_allocateProtocol("Child"), NULL);
    CHECK_STR(protocol_getName(child), "Child");

    CHECK_STR(types_in(child, "a", YES, YES), "i@:");
    CHECK_STR(types_in(child, "a", YES, NO), "c@:");
    CHECK_STR(types_in(child, "b", NO, YES), "d@:");
    CHECK_STR(types_in(child, "b", NO, NO), "f@:");
    CHECK_STR(types_in(child, "inherited", YES, YES), "v@:");
    CHECK_LIST(protocol_copyProtocolList(child, &count), protocol_getName, "Parent");
    CHECK_LIST(protocol_copyPropertyList(child, &count), property_getName, "age");
    CHECK_STR(property_getAttributes(protocol_getProperty(child, "age", YES, YES)), "Ti,R");

    protocol_addMethodDescription(child, sel_registerName("late"), "v@:", YES, YES);
    CHECK_STR(types_in(child, "late", YES, YES), NULL);

    Class cls = new_subclass(objc_getClass("NSObject"), "Adopter");
    CHECK(class_addProtocol(cls, child));
    CHECK(class_conformsToProtocol(cls, parent));
    return 0;
}
