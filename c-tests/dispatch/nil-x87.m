// A message to nil leaves the x87 stack usable, whatever its result type, and gives zero for
// each type that is returned there.
//
// arch: x86_64

#include "TestRoot.h"

typedef struct {
    long double value;
} Wrapped;

typedef struct {
    long double first, second;
} Pair;

@protocol Wide
- (long double)plain;
- (_Complex long double)complex;
- (Wrapped)wrapped;
- (Pair)inMemory;
- (__float128)quad;
- (double)narrow:(long double)argument;
@end

static id<Wide> volatile nobody;

static int registers_in_use(void) {
    _Alignas(16) unsigned char state[512];
    __asm__ volatile("fxsave %0" : "=m"(state));
    return __builtin_popcount(state[4]);
}

int main(void) {
    volatile long double one = 1;
    for (int round = 0; round < 20; round++) {
        CHECK([nobody plain] == 0);
        CHECK([nobody complex] == 0);
        // Apple's ABI tells the runtime nothing of this result, so only the stack is checked.
        volatile Wrapped wrapped = [nobody wrapped];
        CHECK(ABI_APPLE || wrapped.value == 0);
        [nobody inMemory];
        CHECK([nobody narrow:1] == 0);
        CHECK_EQ(registers_in_use(), 0);
    }
    // gcc encodes __float128 as long double, so one register may be left, but never more.
    for (int round = 0; round < 20; round++) {
        CHECK([nobody quad] == 0);
        CHECK(registers_in_use() <= ABI_GCC);
        CHECK(one + one == 2);
    }
    return 0;
}
