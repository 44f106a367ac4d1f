// The block functions beyond copy and release: signatures, and the state of the count.
//
// abi: apple gnustep
// flags: -fblocks

#include <Block.h>
#include <objc/blocks_private.h>
#include <objc/blocks_runtime.h>

#include "TestRoot.h"

static void *heap;

@interface Witness : TestRoot
@end

@implementation Witness
- (void)dealloc {
    CHECK(_Block_isDeallocating(heap));
    CHECK(!_Block_tryRetain(heap));
    note("dealloc");
    [super dealloc];
}
@end

static void signatures(void) {
    void *block = ^double(UNUSED id self, int number) {
        return number;
    };
    CHECK(_Block_has_signature(block));
    CHECK_STR(_Block_signature(block), IF_64_BITS("d20@?0@8i16", "d12@?0@4i8"));
    CHECK_STR(block_getType_np(block), IF_64_BITS("d20@?0@8i16", "d12@?0@4i8"));

    // As a method, the block's own argument gives way to self and the selector.
    char *method_types = block_copyIMPTypeEncoding_np(block);
    CHECK_MATCHES(method_types, "^d[0-9]*@[0-9]*:[0-9]*i[0-9]*$");
    free(method_types);

    void *without_self = ^(UNUSED int number) {
    };
    CHECK_EQ(block_copyIMPTypeEncoding_np(without_self), NULL);
}

static void count_state(void) {
    id witness = [Witness new];
    heap = Block_copy(^{
        [witness self];
    });
    [witness release];
    CHECK_EQ(object_getClass(heap), dlsym(RTLD_DEFAULT, "_NSConcreteMallocBlock"));
    CHECK(!_Block_isDeallocating(heap));
    CHECK(_Block_tryRetain(heap));
    Block_release(heap);
    CHECK_NOTES("");
    Block_release(heap);
    CHECK_NOTES("dealloc");
}

int main(void) {
    signatures();
    count_state();
}
