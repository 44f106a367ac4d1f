// Object, Protocol and NXConstantString answer their few methods, and take categories.
//
// abi: gcc
// flags: -fconstant-string-class=NXConstantString

#include <objc/NXConstStr.h>
#include <objc/Object.h>
#include <objc/Protocol.h>
#include <objc/runtime.h>

#include "check.h"

@protocol First
@end

@protocol Second
@end

// gnustep-base extends both classes so.
@interface Object (Extra)
- (const char *)kind;
@end

@interface Protocol (Extra)
@end

@implementation Object (Extra)
- (const char *)kind {
    return "object";
}
@end

@implementation Protocol (Extra)
- (const char *)kind {
    return protocol_getName(self);
}
@end

static void check_object(void) {
    Class cls = objc_getClass("Object");
    CHECK_EQ(class_getSuperclass(cls), Nil);
    CHECK_EQ(class_getInstanceSize(cls), sizeof(Class));

    Object *object = class_createInstance(cls, 0);
    Object *other = class_createInstance(cls, 0);
    CHECK_EQ([object class], cls);
    CHECK([object isEqual:object]);
    CHECK(![object isEqual:other]);
    CHECK_STR([object kind], "object");
    object_dispose(object);
    object_dispose(other);
}

static void check_protocol(void) {
    Protocol *first = @protocol(First);
    CHECK_EQ([first class], objc_getClass("Protocol"));
    CHECK_EQ(class_getSuperclass([first class]), objc_getClass("Object"));
    CHECK([first isEqual:objc_getProtocol("First")]);
    CHECK(![first isEqual:@protocol(Second)]);
    CHECK(![first isEqual:nil]);
    CHECK_STR([first kind], "First");
}

static void check_string(void) {
    NXConstantString *text = (id)@"plain";
    CHECK_EQ([text class], objc_getClass("NXConstantString"));
    CHECK_STR([text cString], "plain");
    CHECK_EQ([text length], 5);
    CHECK_STR([text kind], "object");
    text = (id)@"";
    CHECK_EQ([text length], 0);
}

int main(void) {
    check_object();
    check_protocol();
    check_string();
    return 0;
}
