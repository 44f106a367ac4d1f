// A cache that grows to thousands of selectors still gives each its own method, and takes edits.

#include "TestRoot.h"
#include "sending.h"

enum { COUNT = 3000 };

static SEL selectors[COUNT];

static IMP returning(int index) {
    IMP imps[] = {AS_IMP(returns_1), AS_IMP(returns_2), AS_IMP(returns_3)};
    return imps[index % 3];
}

static void check_all(id object, int shift) {
    for (int i = 0; i < COUNT; i++) {
        CHECK_EQ(send_int(object, selectors[i]), (i + shift) % 3 + 1);
    }
}

int main(void) {
    Class base = new_subclass([TestRoot class], "Base");
    id object = [new_subclass(base, "Derived") new];

    for (int i = 0; i < COUNT; i++) {
        char name[32];
        snprintf(name, sizeof name, "method%d", i);
        selectors[i] = sel_registerName(name);
        // "Not implemented" is cached too, and must give way.
        CHECK(![object respondsToSelector:selectors[i]]);
        CHECK(class_addMethod(base, selectors[i], returning(i), INT_METHOD));
    }
    check_all(object, 0);
    check_all(object, 0);

    for (int i = 0; i < COUNT; i++) {
        class_replaceMethod(base, selectors[i], returning(i + 1), INT_METHOD);
    }
    check_all(object, 1);

    [object release];
    return 0;
}
