// A Foundation puts the block classes under its own root, and adds methods to _NSBlock.
//
// abi: gnustep
// flags: -fblocks

#include <Block.h>

#include "TestRoot.h"

// No header declares this; gnustep-base does as this test does.
BOOL adopt_blocks(Class superclass) __asm__("objc_create_block_classes_as_subclasses_of");

@protocol Added
- (int)callAndDouble;
@end

static int call_and_double(int (^self)(void), UNUSED SEL selector) {
    return self() * 2;
}

int main(void) {
    CHECK(adopt_blocks([TestRoot class]));
    Class base = (Class)objc_getClass("_NSBlock");
    CHECK_EQ(class_getSuperclass(base), [TestRoot class]);
    CHECK(class_addMethod(base, @selector(callAndDouble), AS_IMP(call_and_double), "i@:"));

    int captured = 21;
    id global = ^{
        return 21;
    };
    id stack = ^{
        return captured;
    };
    id blocks[] = {global, stack, Block_copy(stack)};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        CHECK([blocks[i] isKindOfClass:base]);
        CHECK_EQ([blocks[i] callAndDouble], 42);
    }
    Block_release(blocks[2]);
}
