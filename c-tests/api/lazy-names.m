// A class whose metadata has no name gets one from objc_setHook_lazyClassNamer when first asked.
//
// abi: apple

#include <objc/NSObject.h>

#include "check.h"

// No Objective-C compiler emits such a class, so these are the ABI's records, written out.
struct description {
    uint32_t flags, instance_start, instance_size;
    const void *ivar_layout, *name, *methods, *protocols, *ivars, *weak_layout, *properties;
};

struct class {
    struct class *isa, *superclass;
    void *cache, *vtable;
    struct description *description;
};

extern struct class root __asm__("OBJC_CLASS_$_NSObject");
extern struct class root_metaclass __asm__("OBJC_METACLASS_$_NSObject");

static struct description of_metaclass = {
    .flags = 1, .instance_start = sizeof(struct class), .instance_size = sizeof(struct class)};
static struct description of_class = {.instance_start = sizeof(id), .instance_size = sizeof(id)};
static struct class metaclass = {&root_metaclass, &root_metaclass, NULL, NULL, &of_metaclass};
static struct class nameless = {&metaclass, &root, NULL, NULL, &of_class};
__attribute__((used, section("objc_classlist"))) static struct class *listed = &nameless;

// Gives this image the other sections that a compiler would.
@interface Named : NSObject
@end

@implementation Named
@end

static objc_hook_lazyClassNamer previous;

static const char *name_class(Class cls) {
    note("asked");
    CHECK_EQ(previous(cls), NULL);
    return cls == (Class)&nameless ? "Christened" : NULL;
}

int main(void) {
    objc_setHook_lazyClassNamer(name_class, &previous);
    Class cls = (Class)&nameless;
    [[cls new] release];
    CHECK_STR(class_getName([Named class]), "Named");
    CHECK_EQ(objc_getClass("Christened"), Nil);
    CHECK_NOTES("");

    CHECK_STR(class_getName(object_getClass(cls)), "Christened");
    CHECK_STR(class_getName(cls), "Christened");
    CHECK_EQ(objc_getClass("Christened"), cls);
    CHECK_NOTES("asked");
}
