// Methods are found and listed, and tell their name, implementation and types.

#include "TestRoot.h"
#include "parts/lists.h"
#include "sending.h"
#include "values.h"

@interface Base : TestRoot
@end

@implementation Base
+ (int)shared {
    return 1;
}
- (int)inherited {
    return 2;
}
- (double)measure:(Point)point scale:(int)scale {
    return point.x * scale;
}
@end

@interface Empty : Base
@end

@implementation Empty
@end

static const char *name_of(Method method) {
    return sel_getName(method_getName(method));
}

static void check_lookup(Class base, Class empty) {
    Method inherited = class_getInstanceMethod(empty, @selector(inherited));
    CHECK_STR(name_of(inherited), "inherited");
    CHECK_EQ(inherited, class_getInstanceMethod(base, @selector(inherited)));
    IMP imp = method_getImplementation(inherited);
    CHECK_EQ(call_int(imp, nil, @selector(inherited)), 2);
    CHECK_EQ(class_getMethodImplementation(empty, @selector(inherited)), imp);
    CHECK_EQ(STRET(class_getMethodImplementation)(empty, @selector(inherited)), imp);

    Method shared = class_getClassMethod(empty, @selector(shared));
    CHECK_STR(name_of(shared), "shared");
    CHECK_EQ(class_getInstanceMethod(metaclass_of(base), @selector(shared)), shared);
    CHECK_EQ(object_getMethodImplementation((id)empty, @selector(shared)),
             method_getImplementation(shared));

    CHECK_EQ(class_getInstanceMethod(base, @selector(shared)), NULL);
    CHECK_EQ(class_getClassMethod(base, @selector(inherited)), NULL);
    CHECK_EQ(class_respondsToSelector(empty, @selector(inherited)), YES);
    CHECK_EQ(class_respondsToSelector(empty, @selector(shared)), NO);
    CHECK_EQ(class_respondsToSelector(metaclass_of(empty), @selector(shared)), YES);
}

// GCC's dialect leaves the frame offset on the end of each type.
#define TYPE(type, wide, narrow) (ABI_GCC ? IF_64_BITS(type wide, type narrow) : type)

static void check_types(Method method) {
    CHECK_STR(method_getTypeEncoding(method),
              IF_64_BITS("d36@0:8{Point=dd}16i32", "d28@0:4{Point=dd}8i24"));
    CHECK_EQ(method_getNumberOfArguments(method), 4);
    CHECK_COPIED(method_copyReturnType(method), TYPE("d", "36", "28"));
    CHECK_COPIED(method_copyArgumentType(method, 0), TYPE("@", "0", "0"));
    CHECK_COPIED(method_copyArgumentType(method, 2), TYPE("{Point=dd}", "16", "8"));
    CHECK_COPIED(method_copyArgumentType(method, 3), TYPE("i", "32", "24"));
#if ABI_APPLE
    CHECK_COPIED(method_copyArgumentType(method, 4), NULL);
#endif

    // A buffer is filled as strncpy would fill it.
    char buffer[8];
    memset(buffer, '!', sizeof buffer);
    method_getReturnType(method, buffer, sizeof buffer);
    CHECK_STR(buffer, TYPE("d", "36", "28"));
    CHECK_EQ(buffer[sizeof buffer - 1], '\0');
    memset(buffer, '!', sizeof buffer);
    method_getArgumentType(method, 2, buffer, 4);
    CHECK_EQ(memcmp(buffer, "{Poi!!!!", sizeof buffer), 0);
    method_getArgumentType(method, 4, buffer, sizeof buffer);
    CHECK_STR(buffer, "");

    struct objc_method_description *description = method_getDescription(method);
    CHECK_STR(sel_getName(description->name), "measure:scale:");
    CHECK_STR(description->types, method_getTypeEncoding(method));
}

int main(void) {
    Class base = objc_getClass("Base");
    Class empty = objc_getClass("Empty");

    CHECK_LIST(class_copyMethodList(base, &count), name_of, "inherited measure:scale:");
    CHECK_LIST(class_copyMethodList(metaclass_of(base), &count), name_of, "shared");
    CHECK_LIST(class_copyMethodList(empty, &count), name_of, "");
    check_lookup(base, empty);
    check_types(class_getInstanceMethod(base, @selector(measure:scale:)));

    class_addMethod(empty, @selector(added), AS_IMP(returns_1), INT_METHOD);
    CHECK_LIST(class_copyMethodList(empty, &count), name_of, "added");
    Method *uncounted = class_copyMethodList(empty, NULL);
    CHECK_EQ(uncounted[0], class_getInstanceMethod(empty, @selector(added)));
    free(uncounted);
    return 0;
}
