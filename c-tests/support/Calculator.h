// Methods that between them take and return every kind of value, and a check of them all.
// A test puts a miss, a super send or a forwarding stage between the check and the methods.
// The classes are defined here, so only one file of a test may include this.

#ifndef CALCULATOR_H
#define CALCULATOR_H

#include "TestRoot.h"
#include "values.h"

@protocol Calculating
- (signed char)negatedChar:(signed char)value;
- (unsigned short)nextShort:(unsigned short)value;
- (long long)nextLong:(long long)value;
- (float)halfFloat:(float)value;
- (double)halfDouble:(double)value;
- (long double)halfLongDouble:(long double)value;
- (const char *)tail:(const char *)text;
- (SEL)sameSelector:(SEL)selector;
- (void)store:(int)value in:(int *)place;
- (Range)swappedRange:(Range)range;
- (Point)swappedPoint:(Point)point;
- (Mixed)doubledMixed:(Mixed)mixed;
- (Rect)swappedRect:(Rect)rect;
- (Big)shifted:(Big)big by:(long)amount;
// More of each kind than any CPU has argument registers.
- (long)digits:(char)a :(short)b :(int)c :(long)d :(int)e :(long)f :(char)g :(short)h :(long)i;
- (double)reals:(double)a :(float)b :(double)c :(double)d :(float)e :(double)f :(double)g
               :(double)h :(float)i :(double)j;
- (Big)everything:(int)a :(Point)b :(Big)c :(double)d :(Range)e :(Range)f :(Mixed)g;
@end

@interface Calculator : TestRoot <Calculating>
@end

// The digits of a decimal number, so that no two arguments can change places unnoticed.
static inline double from_digits(const double *digits, int count) {
    double number = 0;
    for (int i = 0; i < count; i++) {
        number = number * 10 + digits[i];
    }
    return number;
}

@implementation Calculator
- (signed char)negatedChar:(signed char)value {
    return -value;
}
- (unsigned short)nextShort:(unsigned short)value {
    return value + 1;
}
- (long long)nextLong:(long long)value {
    return value + 1;
}
- (float)halfFloat:(float)value {
    return value / 2;
}
- (double)halfDouble:(double)value {
    return value / 2;
}
- (long double)halfLongDouble:(long double)value {
    return value / 2;
}
- (const char *)tail:(const char *)text {
    return text + 1;
}
- (SEL)sameSelector:(SEL)selector {
    return selector;
}
- (void)store:(int)value in:(int *)place {
    *place = value;
}
- (Range)swappedRange:(Range)range {
    return (Range){range.length, range.start};
}
- (Point)swappedPoint:(Point)point {
    return (Point){point.y, point.x};
}
- (Mixed)doubledMixed:(Mixed)mixed {
    return (Mixed){mixed.tag * 2, mixed.weight * 2};
}
- (Rect)swappedRect:(Rect)rect {
    return (Rect){rect.size, rect.origin};
}
- (Big)shifted:(Big)big by:(long)amount {
    for (size_t i = 0; i < COUNT_OF(big.items); i++) {
        big.items[i] += amount;
    }
    return big;
}
- (long)digits:(char)a :(short)b :(int)c :(long)d :(int)e :(long)f :(char)g :(short)h :(long)i {
    double digits[] = {a, b, c, d, e, f, g, h, i};
    return from_digits(digits, COUNT_OF(digits));
}
- (double)reals:(double)a :(float)b :(double)c :(double)d :(float)e :(double)f :(double)g
               :(double)h :(float)i :(double)j {
    double digits[] = {a, b, c, d, e, f, g, h, i, j};
    return from_digits(digits, COUNT_OF(digits));
}
- (Big)everything:(int)a :(Point)b :(Big)c :(double)d :(Range)e :(Range)f :(Mixed)g {
    CHECK(is_big_from(c, 100));
    double digits[] = {a, b.x, b.y, d, e.start, e.length, f.start, f.length, g.tag, g.weight};
    return big_from(from_digits(digits, COUNT_OF(digits)));
}
@end

// Sends each message once, and checks that the answer is a Calculator's.
static inline void check_calculations(id<Calculating> receiver) {
    CHECK_EQ([receiver negatedChar:5], -5);
    CHECK_EQ([receiver nextShort:0xfffe], 0xffff);
    CHECK([receiver nextLong:0x123456789abcdef0] == 0x123456789abcdef1);
    CHECK([receiver halfFloat:3] == 1.5f);
    CHECK([receiver halfDouble:1e300] == 1e300 / 2);
    CHECK([receiver halfLongDouble:7] == 3.5L);
    CHECK_STR([receiver tail:"head"], "ead");
    CHECK(sel_isEqual([receiver sameSelector:@selector(tail:)], @selector(tail:)));

    int stored = 0;
    [receiver store:-9 in:&stored];
    CHECK_EQ(stored, -9);

    Range range = [receiver swappedRange:(Range){1, 2}];
    CHECK(range.start == 2 && range.length == 1);
    Point point = [receiver swappedPoint:(Point){1.5, 2.5}];
    CHECK(point.x == 2.5 && point.y == 1.5);
    Mixed mixed = [receiver doubledMixed:(Mixed){4, 0.25}];
    CHECK(mixed.tag == 8 && mixed.weight == 0.5);
    Rect rect = [receiver swappedRect:(Rect){{1, 2}, {3, 4}}];
    CHECK(rect.origin.x == 3 && rect.origin.y == 4 && rect.size.x == 1 && rect.size.y == 2);
    CHECK(is_big_from([receiver shifted:big_from(10) by:5], 15));

    CHECK_EQ([receiver digits:1 :2 :3 :4 :5 :6 :7 :8 :9], 123456789);
    CHECK([receiver reals:1 :2 :3 :4 :5 :6 :7 :8 :9 :1] == 1234567891);
    Big big = [receiver everything:1
                                  :(Point){2, 3}
                                  :big_from(100)
                                  :4
                                  :(Range){5, 6}
                                  :(Range){7, 8}
                                  :(Mixed){9, 1}];
    CHECK(is_big_from(big, 1234567891));
}

#endif
