// An alias, compiled or registered, finds its class by name. It is no class of its own.
//
// abi: gnustep
// with: alias.m

#include "TestRoot.h"

int main(void) {
    Class widget = objc_getRequiredClass("Widget");
    CHECK_EQ(objc_getClass("Gadget"), widget);

    int classes = objc_getClassList(NULL, 0);
    char name[] = "Gizmo";
    CHECK(class_registerAlias_np(widget, name));
    name[0] = 'X';
    CHECK_EQ(objc_getClass("Gizmo"), widget);
    CHECK_STR(class_getName(widget), "Widget");
    CHECK_EQ(objc_getClassList(NULL, 0), classes);

    // A name keeps its first meaning.
    CHECK(class_registerAlias_np(widget, "Gizmo"));
    CHECK(!class_registerAlias_np([TestRoot class], "Gizmo"));
    CHECK(!class_registerAlias_np(widget, "TestRoot"));
    CHECK_EQ(objc_getClass("Gizmo"), widget);

    CHECK(!class_registerAlias_np(Nil, "Nothing"));
    CHECK(!class_registerAlias_np(widget, NULL));
    return 0;
}
