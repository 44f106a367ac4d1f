// Plain C builds classes and sends to them through every form of objc_msgSend and method_invoke.

#include "sending.h"
#include "values.h"

typedef int (*SuperInt)(struct objc_super *, SEL);
typedef Big (*SuperBig)(struct objc_super *, SEL, long);

static Class base, derived;
static id object;
static SEL level, big;

static Big base_big(id self, SEL selector, long first) {
    CHECK_EQ(self, object);
    CHECK_EQ(selector, big);
    return big_from(first);
}

static Big derived_big(id self, SEL selector, long first) {
    return base_big(self, selector, first + 1000);
}

static void check_send(void) {
    CHECK_EQ(send_int(object, level), 2);
    CHECK(is_big_from(CAST(Big (*)(id, SEL, long), STRET(objc_msgSend))(object, big, 7), 1007));
}

static void check_super(void) {
    // objc_msgSendSuper starts at the class it is given, objc_msgSendSuper2 above it.
    struct objc_super at_derived = {object, derived};
    struct objc_super at_base = {object, base};
    CHECK_EQ(CAST(SuperInt, objc_msgSendSuper)(&at_derived, level), 2);
    CHECK_EQ(CAST(SuperInt, objc_msgSendSuper)(&at_base, level), 1);
    CHECK_EQ(CAST(SuperInt, objc_msgSendSuper2)(&at_derived, level), 1);
    CHECK(is_big_from(CAST(SuperBig, STRET(objc_msgSendSuper))(&at_derived, big, 7), 1007));
    CHECK(is_big_from(CAST(SuperBig, STRET(objc_msgSendSuper))(&at_base, big, 7), 7));
    CHECK(is_big_from(CAST(SuperBig, STRET(objc_msgSendSuper2))(&at_derived, big, 7), 7));
}

static void check_invoke(void) {
    Method method = class_getInstanceMethod(base, level);
    CHECK_EQ(CAST(int (*)(id, Method), method_invoke)(object, method), 1);
    method = class_getInstanceMethod(base, big);
    CHECK(is_big_from(CAST(Big (*)(id, Method, long), STRET(method_invoke))(object, method, 7), 7));
}

#ifdef __x86_64__
static long double halve(UNUSED id self, UNUSED SEL selector, long double value) {
    return value / 2;
}

static _Complex long double negate(UNUSED id self, UNUSED SEL selector, _Complex long double z) {
    return -z;
}

static void check_x87(void) {
    SEL halve_name = sel_registerName("halve:");
    SEL negate_name = sel_registerName("negate:");
    class_addMethod(base, halve_name, AS_IMP(halve), "D@:D");
    class_addMethod(base, negate_name, AS_IMP(negate), "jD@:jD");

    CHECK(CAST(__typeof__(&halve), objc_msgSend_fpret)(object, halve_name, 5) == 2.5L);
    _Complex long double z = 1;
    __imag__ z = 2;
    CHECK(CAST(__typeof__(&negate), objc_msgSend_fp2ret)(object, negate_name, z) == -z);
}
#endif

int main(void) {
    level = sel_registerName("level");
    big = sel_registerName("big:");
    base = new_subclass(objc_getClass("NSObject"), "Base");
    derived = new_subclass(base, "Derived");
    class_addMethod(base, level, AS_IMP(returns_1), INT_METHOD);
    class_addMethod(derived, level, AS_IMP(returns_2), INT_METHOD);
    class_addMethod(base, big, AS_IMP(base_big), "{Big=[6q]}@:q");
    class_addMethod(derived, big, AS_IMP(derived_big), "{Big=[6q]}@:q");
    object = CAST(id (*)(Class, SEL), objc_msgSend)(derived, sel_registerName("new"));

    for (int round = 0; round < 2; round++) {
        check_send();
        check_super();
        check_invoke();
#ifdef __x86_64__
        check_x87();
#endif
    }
    CAST(void (*)(id, SEL), objc_msgSend)(object, sel_registerName("release"));
    return 0;
}
