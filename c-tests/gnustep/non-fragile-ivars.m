// A subclass that saw only part of its superclass gets ivars that overlap nothing: in the
// superclass's tail padding, in bit-fields, and with wide alignment.
//
// abi: gnustep
// with: hidden-ivars.m

#include "parts/Padded.h"

@interface Packed : Padded {
@public
    char in_padding;
    unsigned low : 3;
    unsigned high : 11;
    short after_bits;
}
@end

@implementation Packed
@end

@interface Wide : Packed {
@public
    char before;
    long double wide;
}
@property(nonatomic) int synthesized;
@end

@implementation Wide
@end

static ptrdiff_t offset_of(const char *name) {
    return ivar_getOffset(class_getInstanceVariable([Wide class], name));
}

int main(void) {
    Wide *object = [Wide new];
    [object fill];
    object->in_padding = 1;
    object->low = 5;
    object->high = 2000;
    object->after_bits = 3;
    object->before = 4;
    object->wide = 5.5L;
    object.synthesized = 6;

    CHECK([object isFilled]);
    [object fill];
    CHECK_EQ(object->in_padding, 1);
    CHECK_EQ(object->low, 5);
    CHECK_EQ(object->high, 2000);
    CHECK_EQ(object->after_bits, 3);
    CHECK_EQ(object->before, 4);
    CHECK(object->wide == 5.5L);
    CHECK_EQ(object.synthesized, 6);

    CHECK_EQ((uintptr_t)&object->wide % _Alignof(long double), 0);
    CHECK_EQ(offset_of("in_padding"), &object->in_padding - (char *)object);
    CHECK_EQ(offset_of("wide"), (char *)&object->wide - (char *)object);
    CHECK(offset_of("_synthesized") + sizeof(int) <= class_getInstanceSize([Wide class]));
    [object release];
    return 0;
}
