// Any string is a name, the runtime keeps its own copy, and a name in use is refused.

#include "TestRoot.h"
#include "outcome.h"
#include "sending.h"

enum { VERY_LONG = 200000 };

static void use_everywhere(const char *name) {
    char *scratch = strdup(name);
    SEL selector = sel_registerName(scratch);
    Protocol *protocol = objc_allocateProtocol(scratch);
    Class cls = objc_allocateClassPair([TestRoot class], scratch, 0);
    CHECK(selector && protocol && cls);
    CHECK(class_addIvar(cls, scratch, sizeof(int), 2, "i"));
    CHECK(class_addMethod(cls, selector, AS_IMP(returns_1), INT_METHOD));
    memset(scratch, '?', strlen(scratch));
    free(scratch);

    CHECK(!class_addIvar(cls, name, sizeof(int), 2, "i"));
    CHECK(!class_addMethod(cls, selector, AS_IMP(returns_1), INT_METHOD));
    objc_registerProtocol(protocol);
    objc_registerClassPair(cls);

    CHECK_STR(sel_getName(selector), name);
    CHECK_STR(class_getName(cls), name);
    CHECK_STR(ivar_getName(class_getInstanceVariable(cls, name)), name);
    CHECK(class_respondsToSelector(cls, sel_registerName(name)));
    CHECK_EQ(objc_getClass(name), cls);
    CHECK_EQ(objc_getProtocol(name), protocol);
    CHECK_EQ(objc_allocateClassPair([TestRoot class], name, 0), Nil);
    CHECK_EQ(objc_allocateProtocol(name), NULL);
}

static void empty_class_name(void) {
    Class cls = objc_allocateClassPair([TestRoot class], "", 0);
    if (cls) {
        objc_registerClassPair(cls);
        CHECK_STR(class_getName(cls), "");
        CHECK_EQ(objc_getClass(""), cls);
    }
}

// Of two classes built under one name, the first to be registered keeps it.
static void same_name_under_construction(void) {
    Class first = objc_allocateClassPair([TestRoot class], "Twin", 0);
    Class second = objc_allocateClassPair([TestRoot class], "Twin", 0);
    objc_registerClassPair(first);
    if (second) {
        objc_registerClassPair(second);
    }
    CHECK_EQ(objc_getClass("Twin"), first);
}

int main(void) {
    use_everywhere("with spaces, %s%n and \xff\xfe");

    static char name[VERY_LONG + 1];
    memset(name, 'x', VERY_LONG);
    use_everywhere(name);
    name[VERY_LONG - 1] = 'y';
    use_everywhere(name);
    name[VERY_LONG - 1] = 'z';
    CHECK_ABORTS(FATAL "xxxx", objc_getRequiredClass(name));

    CHECK_STR(sel_getName(sel_registerName("")), "");
    CHECK_EQ(objc_getClass(""), Nil);
    CHECK_EQ(objc_allocateClassPair(Nil, "TestRoot", 0), Nil);
    CHECK_FINISHES_OR_REFUSES(empty_class_name);
    CHECK_FINISHES_OR_REFUSES(same_name_under_construction);
}
