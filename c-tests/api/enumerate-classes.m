// objc_enumerateClasses visits an image's classes, filtered by prefix, protocol and ancestor.
//
// abi: apple
// flags: -fblocks
// plugin: garden.m

#include "TestRoot.h"
#include "parts/lists.h"
#include "sending.h"

@protocol Edible
@end

@interface Tree : TestRoot
@end

@implementation Tree
@end

@interface Pine : Tree
@end

@implementation Pine
@end

@interface Plum : Tree <Edible>
@end

@implementation Plum
@end

@interface Pea : TestRoot <Edible>
@end

@implementation Pea
@end

static void visit(const void *image, const char *prefix, Protocol *protocol, Class ancestor) {
    static const char *names[16];
    __block unsigned count = 0;
    objc_enumerateClasses(image, prefix, protocol, ancestor, ^(Class cls, UNUSED BOOL *stop) {
        CHECK(count < COUNT_OF(names));
        names[count++] = class_getName(cls);
    });
    note_sorted(names, count);
}

int main(void) {
    void *garden = open_plugin("garden");
    new_subclass([Tree class], "Poplar");

    // Null stands for the caller's image.
    visit(NULL, NULL, NULL, Nil);
    CHECK_NOTES("Pea Pine Plum TestRoot Tree");
    visit(NULL, "P", NULL, Nil);
    CHECK_NOTES("Pea Pine Plum");
    visit(NULL, NULL, @protocol(Edible), Nil);
    CHECK_NOTES("Pea Plum");
    visit(NULL, "P", NULL, [Tree class]);
    CHECK_NOTES("Pine Plum");
    visit(NULL, "P", @protocol(Edible), [Tree class]);
    CHECK_NOTES("Plum");

    visit(garden, NULL, NULL, Nil);
    CHECK_NOTES("Rose Tulip");
    visit(OBJC_DYNAMIC_CLASSES, "P", NULL, [Tree class]);
    CHECK_NOTES("Poplar");

    objc_enumerateClasses(NULL, NULL, NULL, Nil, ^(UNUSED Class cls, BOOL *stop) {
        note("once");
        *stop = YES;
    });
    CHECK_NOTES("once");
    return 0;
}
