// Threads make, call and remove more block IMPs than any page holds.
//
// flags: -fblocks

#include <objc/runtime.h>

#include "check.h"

enum { EACH = 3000 };

struct big {
    long words[5];
};

// Odd numbers return a structure in memory, which takes another kind of trampoline.
static IMP imp_returning(long number) {
    if (number % 2) {
        return imp_implementationWithBlock(^(UNUSED id self) {
            return (struct big){{number}};
        });
    }
    return imp_implementationWithBlock(^(UNUSED id self) {
        return number;
    });
}

static void check_returns(IMP imp, long number) {
    if (number % 2) {
        CHECK_EQ(CAST(struct big (*)(id, SEL), imp)(nil, NULL).words[0], number);
    } else {
        CHECK_EQ(CAST(long (*)(id, SEL), imp)(nil, NULL), number);
    }
}

static void make_and_remove(int index) {
    IMP imps[EACH];
    long first = index * EACH;
    for (int i = 0; i < EACH; i++) {
        imps[i] = imp_returning(first + i);
    }
    for (int i = 0; i < EACH; i += 3) {
        CHECK(imp_removeBlock(imps[i]));
        imps[i] = imp_returning(first + i);
    }
    for (int i = 0; i < EACH; i++) {
        check_returns(imps[i], first + i);
    }
    for (int i = 0; i < EACH; i++) {
        CHECK(imp_removeBlock(imps[i]));
    }
}

int main(void) {
    run_threads(4, make_and_remove);
}
