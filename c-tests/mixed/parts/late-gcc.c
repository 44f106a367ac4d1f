// A GCC-ABI image changes how Apple-ABI objects are made. Those made before it must live on.

#include "host.h"

#include <objc/objc-arc.h>

int main(void) {
    const struct image *apple = open_image("apple");
    id early = apple->make();
    id weak;
    apple->retain(early);
    objc_initWeak(&weak, early);

    const struct image *gcc = open_image("gcc");
    id late = apple->make();
    // Code built on GCC's headers reads the class straight from the object.
    CHECK_EQ(*(Class *)late, object_getClass(early));
    CHECK_STR(gcc->origin_of(late), "apple");
    gcc->release(late);

    // The early object keeps its count in and out of a root that is made at run time.
    Class root = objc_allocateClassPair(Nil, "Bare", 0);
    objc_registerClassPair(root);
    Class own = object_setClass(early, root);
    object_setClass(early, own);

    // Nor may its class move to a root that would look for the count elsewhere.
    id visitor = gcc->make();
    CHECK_EQ(class_setSuperclass(own, object_getClass(visitor)), Nil);
    CHECK(class_getSuperclass(own) != object_getClass(visitor));
    gcc->release(visitor);

    CHECK_STR(apple->origin_of(early), "apple");
    apple->release(early);
    CHECK_EQ(*apple->live, 1);
    apple->release(early);
    CHECK_EQ(*apple->live, 0);
    CHECK_EQ(objc_loadWeakRetained(&weak), nil);
    objc_destroyWeak(&weak);
}
