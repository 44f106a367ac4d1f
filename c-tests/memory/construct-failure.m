// If a .cxx_construct returns nil, the bases already built are destroyed and there is no object.
//
// abi: apple

#include "TestRoot.h"

static id construct_base(id self, UNUSED SEL selector) {
    note("construct-base");
    return self;
}

static void destroy_base(UNUSED id self, UNUSED SEL selector) {
    note("destroy-base");
}

static id construct_leaf(UNUSED id self, UNUSED SEL selector) {
    note("fail");
    return nil;
}

static void destroy_leaf(UNUSED id self, UNUSED SEL selector) {
    note("destroy-leaf");
}

static Class define(Class superclass, const char *name, IMP construct, IMP destroy) {
    Class cls = objc_allocateClassPair(superclass, name, 0);
    class_addMethod(cls, sel_registerName(".cxx_construct"), construct, "@@:");
    class_addMethod(cls, sel_registerName(".cxx_destruct"), destroy, "v@:");
    objc_registerClassPair(cls);
    return cls;
}

int main(void) {
    Class base = define([TestRoot class], "Base", AS_IMP(construct_base), AS_IMP(destroy_base));
    Class leaf = define(base, "Leaf", AS_IMP(construct_leaf), AS_IMP(destroy_leaf));
    CHECK_EQ(class_createInstance(leaf, 0), nil);
    CHECK_NOTES("construct-base fail destroy-base");
}
