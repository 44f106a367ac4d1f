// Declared properties are found and listed with their attributes, and more can be added.
//
// abi: apple gnustep

#include "TestRoot.h"
#include "parts/lists.h"
#include "sending.h"

@interface Base : TestRoot
@property(nonatomic, readonly, getter=isOpen) int open;
@property(copy) id title;
@property(class, readonly) int total;
@end

@implementation Base
+ (int)total {
    return 0;
}
@end

@interface Derived : Base
@end

@implementation Derived
@end

static void check_declared(void) {
    CHECK_LIST(class_copyPropertyList([Base class], &count), property_getName, "open title");
    CHECK_LIST(class_copyPropertyList([Derived class], &count), property_getName, "");
    CHECK_EQ(class_getProperty([Derived class], "absent"), NULL);
    CHECK_STR(property_getAttributes(class_getProperty([Derived class], "title")), "T@,C,V_title");

    objc_property_t open = class_getProperty([Derived class], "open");
    CHECK_STR(property_getName(open), "open");
    CHECK_STR(property_getAttributes(open), "Ti,R,N,GisOpen,V_open");
    CHECK_COPIED(property_copyAttributeValue(open, "G"), "isOpen");
    CHECK_COPIED(property_copyAttributeValue(open, "R"), "");
    CHECK_COPIED(property_copyAttributeValue(open, "S"), NULL);

    unsigned count = 0;
    objc_property_attribute_t *attributes = property_copyAttributeList(open, &count);
    for (unsigned i = 0; i < count; i++) {
        note("%s=%s", attributes[i].name, attributes[i].value);
    }
    CHECK_NOTES("T=i R= N= G=isOpen V=_open");
    free(attributes);

    // The older GNUstep ABI has no place for class properties.
#if ABI_GNUSTEP != 19
    CHECK_LIST(class_copyPropertyList(metaclass_of([Base class]), &count), property_getName,
               "total");
#endif
}

static void check_added(Class cls) {
    char name[] = "size";
    char type[] = "q";
    objc_property_attribute_t attributes[] = {{"T", type}, {"N", ""}, {"V", "_size"}};
    CHECK(class_addProperty(cls, name, attributes, COUNT_OF(attributes)));
    name[0] = type[0] = '?';
    CHECK_STR(property_getAttributes(class_getProperty(cls, "size")), "Tq,N,V_size");

    objc_property_attribute_t other[] = {{"T", "d"}, {"R", ""}};
    CHECK(!class_addProperty(cls, "size", other, COUNT_OF(other)));
    CHECK_STR(property_getAttributes(class_getProperty(cls, "size")), "Tq,N,V_size");

    class_replaceProperty(cls, "size", other, COUNT_OF(other));
    class_replaceProperty(cls, "weight", other, 1);
    CHECK_STR(property_getAttributes(class_getProperty(cls, "size")), "Td,R");
    CHECK_STR(property_getAttributes(class_getProperty(cls, "weight")), "Td");
    CHECK_LIST(class_copyPropertyList(cls, &count), property_getName, "size weight");

    class_replaceProperty([Base class], "title", other, 1);
    CHECK_STR(property_getAttributes(class_getProperty(cls, "title")), "Td");
}

int main(void) {
    check_declared();
    check_added([Derived class]);
    return 0;
}
