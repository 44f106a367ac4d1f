// A copied block owns what it captured, and shares its __block variables with the frame.
//
// flags: -fblocks

#include <Block.h>

#include "TestRoot.h"
#include "Tracked.h"

typedef int (^Counter)(void);

static void global_blocks_stay_put(void) {
    Counter constant = ^{
        return 7;
    };
    CHECK_EQ(Block_copy(constant), constant);
    Block_release(constant);
    Block_release(constant);
    CHECK_EQ(constant(), 7);
    CHECK_EQ(_Block_copy(NULL), NULL);
    _Block_release(NULL);
}

static void captured_objects(void) {
    id object = [Tracked newLabelled:"died"];
    Counter inner = ^{
        [object checkAlive];
        return 1;
    };
    Counter outer = ^{
        return inner() + 1;
    };
    Counter heap = Block_copy(outer);
    CHECK(heap != outer);
    CHECK_EQ(Block_copy(heap), heap);
    [object release];

    Block_release(heap);
    CHECK_EQ(heap(), 2);
    CHECK_NOTES("");
    Block_release(heap);
    CHECK_NOTES("died");
}

static void make_pair(Counter *up, Counter *down) {
    __block int shared = 0;
    *up = Block_copy(^{
        return ++shared;
    });
    *down = Block_copy(^{
        return --shared;
    });
    shared = 10;
    CHECK_EQ((*up)(), 11);
    CHECK_EQ(shared, 11);
}

static void shared_variables(void) {
    Counter up;
    Counter down;
    make_pair(&up, &down);
    CHECK_EQ(up(), 12);
    Block_release(up);
    CHECK_EQ(down(), 11);
    Block_release(down);
}

// Without ARC, a __block variable does not own its object.
static void shared_object_is_not_retained(void) {
    __block id object = [Tracked new];
    Counter heap = Block_copy(^{
        return (int)[object retainCount];
    });
    CHECK_EQ(heap(), 1);
    Block_release(heap);
    [object release];
}

int main(void) {
    global_blocks_stay_put();
    captured_objects();
    shared_variables();
    shared_object_is_not_retained();
    CHECK_EQ(live_objects(), 0);
}
