// What the functions that edit methods return, and which class each of them changes.

#include "TestRoot.h"
#include "sending.h"

@interface Base : TestRoot
@end

@implementation Base
- (int)first {
    return 10;
}
- (int)second {
    return 20;
}
- (int)nameLength {
    return strlen(sel_getName(_cmd));
}
@end

static Class base, derived;
static id parent, child;

static void check_add(void) {
    CHECK(!class_addMethod(base, @selector(first), AS_IMP(returns_1), INT_METHOD));
    CHECK(!class_addMethod(base, @selector(first), AS_IMP(returns_1), "v@:"));
    CHECK(class_addMethod(derived, @selector(first), AS_IMP(returns_1), INT_METHOD));
    CHECK_EQ([parent first], 10);
    CHECK_EQ([child first], 1);

    char types[] = INT_METHOD;
    CHECK(class_addMethod(base, @selector(typed), AS_IMP(returns_1), types));
    types[0] = '?';
    CHECK_STR(method_getTypeEncoding(class_getInstanceMethod(base, @selector(typed))), INT_METHOD);

    CHECK(class_addMethod(base, @selector(untyped), AS_IMP(returns_2), NULL));
    CHECK_EQ(send_int(child, @selector(untyped)), 2);
}

static void check_replace(void) {
    // An inherited method is overridden, and the superclass keeps its own.
    CHECK_EQ(class_replaceMethod(derived, @selector(second), AS_IMP(returns_2), INT_METHOD), NULL);
    CHECK_EQ([parent second], 20);
    CHECK_EQ([child second], 2);

    // An existing method is matched by name, and keeps its types.
    Method method = class_getInstanceMethod(derived, @selector(second));
    CHECK_EQ(class_replaceMethod(derived, @selector(second), AS_IMP(returns_3), "v@:"), returns_2);
    CHECK_EQ([child second], 3);
    CHECK_EQ(class_replaceMethod(derived, @selector(second), AS_IMP(returns_1), NULL), returns_3);
    CHECK_EQ(method_getImplementation(method), returns_1);
    CHECK_STR(method_getTypeEncoding(method), INT_METHOD);

    CHECK_EQ(method_setImplementation(method, AS_IMP(returns_2)), returns_1);
    CHECK_EQ([child second], 2);
}

static void check_exchange(void) {
    Method name_length = class_getInstanceMethod(base, @selector(nameLength));
    Method first = class_getInstanceMethod(derived, @selector(first));

    method_exchangeImplementations(name_length, first);
    CHECK_EQ([parent nameLength], 1);
    CHECK_EQ([child first], strlen("first"));
    CHECK_STR(sel_getName(method_getName(first)), "first");

    method_exchangeImplementations(first, first);
    CHECK_EQ([child first], strlen("first"));
}

static void check_handles_last(void) {
    Method method = class_getInstanceMethod(derived, @selector(second));
    for (int i = 0; i < 200; i++) {
        char name[16];
        snprintf(name, sizeof name, "filler%d", i);
        class_addMethod(derived, sel_registerName(name), AS_IMP(returns_1), INT_METHOD);
    }
    CHECK_EQ(class_getInstanceMethod(derived, @selector(second)), method);
    method_setImplementation(method, AS_IMP(returns_3));
    CHECK_EQ([child second], 3);
}

int main(void) {
    base = [Base class];
    derived = new_subclass(base, "Derived");
    parent = [base new];
    child = [derived new];

    check_add();
    check_replace();
    check_exchange();
    check_handles_last();
    return 0;
}
