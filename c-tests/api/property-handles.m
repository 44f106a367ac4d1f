// Each declaration of a property has a handle of its own, which lasts when it is replaced.
//
// abi: apple gnustep-2

#include "TestRoot.h"

@protocol Level
@property(readonly) long level;
@end

@interface Gauge : TestRoot
@property(readonly) long level;
@property(class, readonly) long level;
@end

@implementation Gauge
- (long)level {
    return 1;
}
+ (long)level {
    return 2;
}
@end

int main(void) {
    objc_property_attribute_t attributes[] = {{"T", "q"}, {"R", ""}};
    Class made = objc_allocateClassPair([TestRoot class], "Made", 0);
    class_addProperty(made, "level", attributes, 2);
    objc_registerClassPair(made);

    objc_property_t handles[] = {
        class_getProperty([Gauge class], "level"),
        class_getProperty(object_getClass([Gauge class]), "level"),
        protocol_getProperty(@protocol(Level), "level", YES, YES),
        class_getProperty(made, "level"),
    };
    for (size_t i = 0; i < COUNT_OF(handles); i++) {
        CHECK_STR(property_getName(handles[i]), "level");
        for (size_t j = 0; j < i; j++) {
            CHECK(handles[i] != handles[j]);
        }
    }

    class_replaceProperty(made, "level", attributes, 1);
    CHECK_EQ(class_getProperty(made, "level"), handles[3]);
    CHECK_STR(property_getAttributes(handles[3]), "Tq");
    objc_disposeClassPair(made);
    return 0;
}
