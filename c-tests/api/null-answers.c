// Given null, the functions that inspect and edit classes give the answers that Apple documents.

#include "sending.h"

// The call must return null and set `count` to zero.
#define CHECK_EMPTY(call)      \
    do {                       \
        unsigned count = 99;   \
        CHECK_EQ(call, NULL);  \
        CHECK_EQ(count, 0);    \
    } while (0)

static Class cls;
static SEL selector;

static void check_classes(void) {
    CHECK_EQ(objc_getClass(NULL), Nil);
    CHECK_EQ(objc_getMetaClass(NULL), Nil);
    CHECK_EQ(objc_lookUpClass(NULL), Nil);
    CHECK_STR(class_getName(Nil), "nil");
    CHECK_EQ(class_getSuperclass(Nil), Nil);
    CHECK_EQ(class_isMetaClass(Nil), NO);
    CHECK_EQ(class_getInstanceSize(Nil), 0);
    CHECK_EQ(class_getVersion(Nil), 0);
    CHECK_EQ(class_getImageName(Nil), NULL);
    CHECK_EMPTY(objc_copyClassNamesForImage(NULL, &count));
}

static void check_objects(void) {
    CHECK_EQ(class_createInstance(Nil, 0), nil);
    CHECK_EQ(object_getClass(nil), Nil);
    CHECK_EQ(object_setClass(nil, cls), Nil);
    CHECK_STR(object_getClassName(nil), "nil");
    CHECK_EQ(object_isClass(nil), NO);
    CHECK_EQ(object_copy(nil, 0), nil);
    CHECK_EQ(object_dispose(nil), nil);
    CHECK_EQ(object_getIndexedIvars(nil), NULL);
}

static void check_methods(void) {
    CHECK_EQ(class_getInstanceMethod(Nil, selector), NULL);
    CHECK_EQ(class_getInstanceMethod(cls, NULL), NULL);
    CHECK_EQ(class_getClassMethod(Nil, selector), NULL);
    CHECK_EQ(class_getClassMethod(cls, NULL), NULL);
    CHECK_EQ(class_getMethodImplementation(Nil, selector), NULL);
    CHECK_EQ(class_getMethodImplementation(cls, NULL), NULL);
    CHECK_EQ(class_respondsToSelector(Nil, selector), NO);
    CHECK_EQ(class_respondsToSelector(cls, NULL), NO);
    CHECK_EQ(class_addMethod(Nil, selector, AS_IMP(returns_1), INT_METHOD), NO);
    CHECK_EQ(class_replaceMethod(Nil, selector, AS_IMP(returns_1), INT_METHOD), NULL);
    CHECK_EMPTY(class_copyMethodList(Nil, &count));

    CHECK_EQ(method_getName(NULL), NULL);
    CHECK_EQ(method_getImplementation(NULL), NULL);
    CHECK_EQ(method_getTypeEncoding(NULL), NULL);
    CHECK_EQ(method_getDescription(NULL), NULL);
    CHECK_EQ(method_getNumberOfArguments(NULL), 0);
    CHECK_EQ(method_copyReturnType(NULL), NULL);
    CHECK_EQ(method_copyArgumentType(NULL, 0), NULL);
    CHECK_EQ(method_setImplementation(NULL, AS_IMP(returns_1)), NULL);

    char result[] = "old";
    char argument[] = "old";
    method_getReturnType(NULL, result, sizeof result);
    method_getArgumentType(NULL, 0, argument, sizeof argument);
    CHECK_STR(result, "");
    CHECK_STR(argument, "");

    class_addMethod(cls, selector, AS_IMP(returns_1), INT_METHOD);
    Method method = class_getInstanceMethod(cls, selector);
    CHECK_EQ(method_setImplementation(method, NULL), NULL);
    method_exchangeImplementations(method, NULL);
    method_exchangeImplementations(NULL, method);
    CHECK_EQ(method_getImplementation(method), returns_1);
}

static void check_selectors(void) {
    CHECK_STR(sel_getName(NULL), "<null selector>");
    CHECK_EQ(sel_registerName(NULL), NULL);
    CHECK_EQ(sel_getUid(NULL), NULL);
    CHECK_EQ(sel_isMapped(NULL), NO);
    CHECK_EQ(sel_isEqual(NULL, NULL), YES);
    CHECK_EQ(sel_isEqual(selector, NULL), NO);
}

static void check_ivars(void) {
    CHECK_EQ(class_getInstanceVariable(Nil, "isa"), NULL);
    CHECK_EQ(class_getInstanceVariable(cls, NULL), NULL);
    CHECK_EQ(class_getClassVariable(Nil, "isa"), NULL);
    CHECK_EQ(class_addIvar(Nil, "x", 1, 0, "c"), NO);
    CHECK_EQ(class_getIvarLayout(Nil), NULL);
    CHECK_EQ(class_getWeakIvarLayout(Nil), NULL);
    CHECK_EMPTY(class_copyIvarList(Nil, &count));
    CHECK_EQ(ivar_getName(NULL), NULL);
    CHECK_EQ(ivar_getTypeEncoding(NULL), NULL);
    CHECK_EQ(ivar_getOffset(NULL), 0);
    CHECK_EQ(object_getIvar((id)cls, NULL), nil);
    CHECK_EQ(object_setInstanceVariable(nil, "isa", NULL), NULL);

    void *value = &value;
    CHECK_EQ(object_getInstanceVariable(nil, "isa", &value), NULL);
    CHECK_EQ(value, NULL);
}

static void check_properties(void) {
    CHECK_EQ(class_getProperty(Nil, "x"), NULL);
    CHECK_EQ(class_getProperty(cls, NULL), NULL);
    CHECK_EQ(class_addProperty(Nil, "x", NULL, 0), NO);
    CHECK_EQ(class_addProperty(cls, NULL, NULL, 0), NO);
    CHECK_EQ(property_copyAttributeValue(NULL, "T"), NULL);
    CHECK_EMPTY(class_copyPropertyList(Nil, &count));
    CHECK_EMPTY(property_copyAttributeList(NULL, &count));
}

static void check_protocols(void) {
    Protocol *protocol = objc_getProtocol("NSObject");
    CHECK(protocol);
    CHECK_EQ(objc_getProtocol(NULL), NULL);
    CHECK_EQ(class_conformsToProtocol(Nil, protocol), NO);
    CHECK_EQ(class_conformsToProtocol(cls, NULL), NO);
    CHECK_EQ(class_addProtocol(Nil, protocol), NO);
    CHECK_EQ(protocol_conformsToProtocol(protocol, NULL), NO);
    CHECK_EQ(protocol_conformsToProtocol(NULL, protocol), NO);
    CHECK_EQ(protocol_isEqual(protocol, NULL), NO);
    CHECK_EQ(protocol_isEqual(NULL, NULL), YES);
    CHECK_EQ(protocol_getMethodDescription(NULL, selector, YES, YES).name, NULL);
    CHECK_EQ(protocol_getProperty(NULL, "x", YES, YES), NULL);
    CHECK_EMPTY(class_copyProtocolList(Nil, &count));
    CHECK_EMPTY(protocol_copyProtocolList(NULL, &count));
    CHECK_EMPTY(protocol_copyPropertyList(NULL, &count));
    CHECK_EMPTY(protocol_copyPropertyList2(NULL, &count, YES, YES));
    CHECK_EMPTY(protocol_copyMethodDescriptionList(NULL, YES, YES, &count));
}

int main(void) {
    cls = new_subclass(objc_getClass("NSObject"), "Subject");
    selector = sel_registerName("value");

    check_classes();
    check_objects();
    check_methods();
    check_selectors();
    check_ivars();
    check_properties();
    check_protocols();
    return 0;
}
