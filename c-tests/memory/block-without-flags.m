// Other languages make stack blocks by hand, and may set no flag. Those are copied like any other.

#include <Block.h>

#include "check.h"

extern void *_NSConcreteStackBlock[];

struct descriptor {
    unsigned long reserved, size;
};

struct block {
    void *isa;
    int flags, reserved;
    int (*invoke)(struct block *);
    const struct descriptor *descriptor;
    int captured;
};

static int invoke(struct block *block) {
    return block->captured;
}

int main(void) {
    static const struct descriptor descriptor = {0, sizeof(struct block)};
    struct block original = {_NSConcreteStackBlock, 0, 0, invoke, &descriptor, 42};
    struct block *copy = _Block_copy(&original);
    original.captured = 0;
    CHECK_EQ(copy->invoke(copy), 42);
    _Block_release(copy);
}
