// A heap block's count is exact among threads, and a weak load never revives a dying block.
//
// abi: apple gnustep
// flags: -fblocks

#include <Block.h>

#include "TestRoot.h"
#include "Tracked.h"

typedef void (^Action)(void);

static Action shared;
static id weak;

static Action new_block(void) {
    id captured = [Tracked new];
    Action block = Block_copy(^{
        [captured checkAlive];
    });
    [captured release];
    return block;
}

// Together the threads pass what the 16 bits in a block's flags could hold.
static void copy_many(UNUSED int index) {
    for (int i = 0; i < 20000; i++) {
        CHECK_EQ(Block_copy(shared), shared);
    }
}

static void release_many(UNUSED int index) {
    for (int i = 0; i < 20000; i++) {
        Block_release(shared);
    }
}

static void store_and_load(UNUSED int index) {
    for (int round = 0; round < scaled(10000); round++) {
        Action block = new_block();
        objc_storeWeak(&weak, block);
        Block_release(block);

        Action loaded = objc_loadWeakRetained(&weak);
        if (loaded) {
            loaded();
            objc_release(loaded);
        }
    }
}

int main(void) {
    shared = new_block();
    run_threads(4, copy_many);
    run_threads(4, release_many);
    CHECK_EQ(live_objects(), 1);
    Block_release(shared);
    CHECK_EQ(live_objects(), 0);

    run_threads(4, store_and_load);
    CHECK_EQ(objc_loadWeakRetained(&weak), nil);
    CHECK_EQ(live_objects(), 0);
}
