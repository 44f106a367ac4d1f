// Usage: extend BASE base-first|base-last category|subclass

#include "host.h"

#include <objc/message.h>

static void check_subclass(const struct image *base, Class thing) {
    Class derived = (Class)objc_getClass("Derived");
    CHECK_EQ(class_getSuperclass(derived), thing);

    SEL create = sel_registerName("new");
    id object = CAST(id (*)(Class, SEL), objc_msg_lookup((id)derived, create))(derived, create);
    char expected[64];
    snprintf(expected, sizeof expected, "derived from %s", base->name);
    CHECK_STR(base->origin_of(object), expected);
    CHECK(base->half_of(object, 8) == -8);
    CHECK_EQ(base->catching(base->raise, object), object);
    CHECK_NOTES("own finally");
    base->release(object);
}

int main(int argc, char **argv) {
    CHECK_EQ(argc, 4);
    if (strcmp(argv[2], "base-first") == 0) {
        // The category must also displace a method that is already cached.
        const struct image *base = open_image(argv[1]);
        id object = base->make();
        CHECK(base->half_of(object, 8) == 4);
        base->release(object);
    }
    open_library("extension");

    const struct image *base = open_image(argv[1]);
    id object = base->make();
    CHECK(base->half_of(object, 8) == -8);
    if (strcmp(argv[3], "subclass") == 0) {
        check_subclass(base, object_getClass(object));
    }
    base->release(object);
    CHECK_EQ(*base->live, 0);
}
