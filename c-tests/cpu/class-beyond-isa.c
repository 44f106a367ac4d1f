// A class whose address does not fit in an isa is refused, with the reason. The CPU ignores an
// address's top byte, which gives a usable address of that kind.
//
// arch: aarch64

#include <objc/runtime.h>

#include "outcome.h"

// Only compilers call this, so no header need declare it.
void __objc_load(void *image);

static _Alignas(16) uintptr_t class_words[32], metaclass_words[32];

static Class with_tag(uintptr_t *words) {
    return (Class)((uintptr_t)words | (uintptr_t)0x5a << 56);
}

static void initialize_pair(void) {
    Class cls = with_tag(class_words), metaclass = with_tag(metaclass_words);
    CHECK_EQ(objc_initializeClassPair(Nil, "Distant", cls, metaclass), Nil);
}

// The least of a GNUstep 2 image: one root class, which starts with its isa, superclass and name.
static void load_image(void) {
    static Class classes[1];
    static uintptr_t image[17];
    classes[0] = with_tag(class_words);
    class_words[0] = (uintptr_t)metaclass_words;
    class_words[2] = metaclass_words[2] = (uintptr_t) "Distant";
    image[3] = (uintptr_t)classes;
    image[4] = (uintptr_t)(classes + 1);
    __objc_load(image);
}

int main(void) {
    CHECK_MATCHES(stderr_of(initialize_pair), ONE_LINE("Distant.*an isa cannot hold"));
    CHECK_ABORTS(FATAL "0x5a[0-9a-f]{14}, an address that an isa cannot hold", load_image());
}
