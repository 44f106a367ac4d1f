// C++ objects that a block captures are copied with it and destroyed with it.
//
// flags: -fblocks

#include <Block.h>

#include "check.h"

static int instances;

struct Counted {
    int value;

    explicit Counted(int start) : value(start) {
        instances++;
    }

    Counted(const Counted &other) : Counted(other.value) {
    }

    ~Counted() {
        instances--;
    }
};

typedef int (^Sum)(void);

static Sum make_sum() {
    Counted captured(40);
    __block Counted shared(1);
    Sum sum = ^{
        return captured.value + ++shared.value;
    };
    return Block_copy(sum);
}

int main() {
    Sum sum = make_sum();
    CHECK_EQ(instances, 2);
    CHECK_EQ(sum(), 42);
    Block_release(sum);
    CHECK_EQ(instances, 0);
}
