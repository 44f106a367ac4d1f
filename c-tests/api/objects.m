// Objects are created with room to spare, copied, given another class and disposed of.

#include "TestRoot.h"
#include "sending.h"

enum { EXTRA = 40 };

@interface Box : TestRoot {
@public
    long contents;
}
@end

@implementation Box
- (int)kind {
    return 1;
}
@end

@interface Crate : Box
@end

@implementation Crate
- (int)kind {
    return 2;
}
@end

static void check_creation_and_copy(void) {
    static const char zeros[EXTRA];
    Box *box = class_createInstance([Box class], EXTRA);
    CHECK_EQ((uintptr_t)box % (2 * sizeof(void *)), 0);
    CHECK_EQ(box->contents, 0);
    char *extra = object_getIndexedIvars(box);
    CHECK_EQ(extra, (char *)box + class_getInstanceSize([Box class]));
    CHECK_EQ(memcmp(extra, zeros, EXTRA), 0);

    box->contents = 7;
    memset(extra, 'x', EXTRA);
    Box *copy = object_copy(box, ABI_GNUSTEP ? class_getInstanceSize([Box class]) + EXTRA : EXTRA);
    CHECK(copy != box);
    CHECK_EQ(object_getClass(copy), [Box class]);
    CHECK_EQ(copy->contents, 7);
    CHECK_EQ(memcmp(object_getIndexedIvars(copy), extra, EXTRA), 0);

    CHECK_EQ(object_dispose(copy), nil);
    CHECK_EQ(object_dispose(box), nil);
}

static void check_set_class(void) {
    Box *box = [[Box new] retain];
    CHECK_EQ([box kind], 1);
    CHECK_EQ(object_setClass(box, objc_getClass("Crate")), [Box class]);
    CHECK_EQ([box kind], 2);
    CHECK_STR(object_getClassName(box), "Crate");

    // Where the count shares a word with the class, it is kept apart.
    CHECK_EQ([box retainCount], 2);
#if !ABI_GCC
    Box *copy = object_copy(box, ABI_GNUSTEP ? class_getInstanceSize([Box class]) : 0);
    CHECK_EQ([copy retainCount], 1);
    [copy release];
#endif

    CHECK(!object_isClass(box));
    CHECK(object_isClass((id)[Box class]));
    CHECK(object_isClass((id)metaclass_of([Box class])));
    [box release];
    [box release];
}

int main(void) {
    check_creation_and_copy();
    check_set_class();
    return 0;
}
