// class_setSuperclass changes what a class, its metaclass and its subclasses inherit.

#include "TestRoot.h"
#include "sending.h"

static Class new_parent(const char *name, IMP value) {
    Class cls = new_subclass([TestRoot class], name);
    class_addMethod(cls, @selector(value), value, INT_METHOD);
    class_addMethod(metaclass_of(cls), @selector(value), value, INT_METHOD);
    return cls;
}

static void note_initialize(Class self, UNUSED SEL selector) {
    note("%s", class_getName(self));
}

int main(void) {
    Class before = new_parent("Before", AS_IMP(returns_1));
    Class after = new_parent("After", AS_IMP(returns_2));
    class_addMethod(before, @selector(onlyBefore), AS_IMP(returns_1), INT_METHOD);
    Class moved = new_subclass(before, "Moved");
    Class leaf = new_subclass(moved, "Leaf");
    id object = [leaf new];

    CHECK_EQ(send_int(object, @selector(value)), 1);
    CHECK_EQ(send_int((id)leaf, @selector(value)), 1);
    CHECK([object respondsToSelector:@selector(onlyBefore)]);

    // A class that is in use cannot be left under one that has not been initialized.
    class_addMethod(metaclass_of(after), @selector(initialize), AS_IMP(note_initialize), "v@:");
    CHECK_EQ(class_setSuperclass(moved, after), before);
    CHECK_NOTES("After");
    CHECK_EQ(class_getSuperclass(moved), after);
    CHECK_EQ(class_getSuperclass(metaclass_of(moved)), metaclass_of(after));
    CHECK_EQ(send_int(object, @selector(value)), 2);
    CHECK_EQ(send_int((id)leaf, @selector(value)), 2);
    CHECK(![object respondsToSelector:@selector(onlyBefore)]);

    class_replaceMethod(after, @selector(value), AS_IMP(returns_3), INT_METHOD);
    CHECK_EQ(send_int(object, @selector(value)), 3);

    [object release];
    return 0;
}
