// A struct for each way that the calling conventions pass one.

#ifndef VALUES_H
#define VALUES_H

// In two integer registers. 32-bit ARM returns it in memory.
typedef struct Range {
    long start, length;
} Range;

// In two floating-point registers.
typedef struct Point {
    double x, y;
} Point;

// On x86-64, in one register of each kind.
typedef struct Mixed {
    int tag;
    double weight;
} Mixed;

// In memory on x86-64, in four floating-point registers on ARM.
typedef struct Rect {
    Point origin, size;
} Rect;

// In memory.
typedef struct Big {
    long items[6];
} Big;

static inline Big big_from(long first) {
    Big big;
    for (int i = 0; i < 6; i++) {
        big.items[i] = first + i;
    }
    return big;
}

static inline int is_big_from(Big big, long first) {
    for (int i = 0; i < 6; i++) {
        if (big.items[i] != first + i) {
            return 0;
        }
    }
    return 1;
}

#endif
