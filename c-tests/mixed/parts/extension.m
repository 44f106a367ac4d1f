// A category on the class of the image BASE and, where the ABI names superclasses, a subclass.

#include "image.h"

#define Thing JOIN(Thing_, BASE)

// GCC's ABI fixes the layout at compile time, so leave room for any image's variables.
#ifdef __clang__
__attribute__((objc_root_class))
#endif
@interface Thing {
    Class isa;
    long room[3];
}
- (const char *)origin;
@end

@implementation Thing (Extension)
- (double)half:(double)value {
    return -value;
}
@end

#if ABI_GNUSTEP < 20

// The linker wants this anchor, which only images of the older ABIs define. Nothing reads it.
__attribute__((weak)) const long JOIN(__objc_class_name_, Thing) = 0;

@interface Derived : Thing {
    char text[64];
}
@end

@implementation Derived
- (const char *)origin {
    snprintf(text, sizeof text, "derived from %s", [super origin]);
    return text;
}
@end

#endif
