// Blocks, copied and as methods.
#include <Block.h>

#include "harness.h"
#include "root.h"

static void copy_call_release(long count) {
    for (long i = 0; i < count; i++) {
        long (^on_stack)(void) = ^{
            return i;
        };
        long (^on_heap)(void) = Block_copy(on_stack);
        CHECK(on_heap != on_stack && on_heap() == i);
        Block_release(on_heap);
    }
}
CASE(copy, "block-copy", .run = copy_call_release)

long send_loop(Item *receiver, long count);

static Item *receiver;

static void add_block_method(void) {
    long captured = 3;
    long (^body)(id) = ^(id self) {
        return self == receiver ? captured : 0;
    };
    // Copied here, as libobjc2 would go on using the block on this stack.
    IMP method = imp_implementationWithBlock((void *)Block_copy(body));
    Class cls = make_subclass([Item class], "BlockBacked");
    Method inherited = class_getInstanceMethod([Item class], @selector(one));
    CHECK(class_addMethod(cls, @selector(one), method, method_getTypeEncoding(inherited)));
    receiver = [cls new];
}

static void call_block_method(long count) {
    CHECK(send_loop(receiver, count) == 3 * count);
}
CASE(method, "block-imp", .run = call_block_method, .prepare = add_block_method)
