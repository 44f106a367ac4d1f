// A compiled message to nil does nothing and gives zero of whatever type it returns.

#include "Calculator.h"
#include "TestRoot.h"

// Volatile, so that the compiler cannot answer for the runtime.
static Calculator *volatile nobody;

int main(void) {
    CHECK_EQ([nobody self], nil);
    CHECK_EQ([nobody nextLong:-5], 0);
    CHECK([nobody halfFloat:3] == 0);
    CHECK([nobody halfDouble:3] == 0);

    int stored = 1;
    [nobody store:2 in:&stored];
    CHECK_EQ(stored, 1);

    Point point = [nobody swappedPoint:(Point){1, 2}];
    CHECK(point.x == 0 && point.y == 0);

    // 32-bit ARM returns these in memory, which only clang clears.
#if defined(__clang__) || !defined(__arm__)
    Range range = [nobody swappedRange:(Range){1, 2}];
    CHECK(range.start == 0 && range.length == 0);
    Mixed mixed = [nobody doubledMixed:(Mixed){1, 2}];
    CHECK(mixed.tag == 0 && mixed.weight == 0);
#endif

    // These need the compiler's help, which gcc does not give.
#ifdef __clang__
    CHECK([nobody halfLongDouble:3] == 0);
    Big big = [nobody shifted:big_from(1) by:1];
    for (size_t i = 0; i < COUNT_OF(big.items); i++) {
        CHECK_EQ(big.items[i], 0);
    }
#endif
    return 0;
}
