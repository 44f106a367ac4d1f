// Called by hand with nil, each form of objc_msgSend zeroes every register that can hold a result.

#include "sending.h"
#include "values.h"

int main(void) {
    SEL selector = sel_registerName("anything");

    // The arguments fill the result registers with something else first.
#ifdef __arm__
    CHECK(CAST(long long (*)(id, SEL), objc_msgSend)(nil, selector) == 0);
#else
    Range range = CAST(Range (*)(id, SEL, long), objc_msgSend)(nil, selector, -1);
    CHECK(range.start == 0 && range.length == 0);
#endif
    Point point = CAST(Point (*)(id, SEL, Point), objc_msgSend)(nil, selector, (Point){1, 2});
    CHECK(point.x == 0 && point.y == 0);

#ifdef __x86_64__
    // More rounds than the x87 stack has places, in case a send leaves a value behind.
    for (int round = 0; round < 10; round++) {
        CHECK(CAST(long double (*)(id, SEL), objc_msgSend_fpret)(nil, selector) == 0);
        CHECK(CAST(_Complex long double (*)(id, SEL), objc_msgSend_fp2ret)(nil, selector) == 0);
    }

    // The hidden first argument is spelled out to see that the buffer comes back untouched.
    Big big = big_from(1);
    CHECK_EQ(CAST(Big *(*)(Big *, id, SEL), objc_msgSend_stret)(&big, nil, selector), &big);
    CHECK(is_big_from(big, 1));
#else
    Rect rect = {{1, 2}, {3, 4}};
    rect = CAST(Rect (*)(id, SEL, Rect), objc_msgSend)(nil, selector, rect);
    CHECK(rect.origin.x == 0 && rect.origin.y == 0 && rect.size.x == 0 && rect.size.y == 0);
#endif
    return 0;
}
