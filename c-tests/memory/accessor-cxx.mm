// An atomic property of C++ type is copied by its own operators, and never seen half assigned.
//
// abi: apple gnustep

#include "TestRoot.h"

struct Pair {
    int left;
    int right;

    explicit Pair(int value = 0) : left(value), right(value) {
    }

    Pair(const Pair &other) {
        *this = other;
    }

    Pair &operator=(const Pair &other) {
        left = other.left;
        // Invites another thread in between the halves.
        sched_yield();
        right = other.right;
        return *this;
    }
};

@interface Holder : TestRoot
@property Pair pair;
@end

@implementation Holder
@end

static Holder *holder;

static void set_and_get(int index) {
    for (int round = 1; round <= scaled(100); round++) {
        holder.pair = Pair(round * 4 + index);
        Pair seen = holder.pair;
        CHECK(seen.left != 0);
        CHECK_EQ(seen.left, seen.right);
    }
}

int main() {
    holder = [Holder new];
    run_threads(3, set_and_get);
    [holder release];
}
