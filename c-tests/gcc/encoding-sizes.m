// The size and alignment read from @encode are the compiler's own.
//
// abi: gcc

#include <objc/runtime.h>

#include "check.h"

struct padded {
    char first;
    double middle;
    short last;
};

struct node {
    struct node *next;
    union {
        char bytes[9];
        int number;
    } value;
};

struct flags {
    unsigned low : 3;
    unsigned high : 30;
    char after;
};

#define CHECK_LAYOUT(type)                                      \
    (CHECK_EQ(objc_sizeof_type(@encode(type)), sizeof(type)),   \
     CHECK_EQ(objc_aligned_size(@encode(type)), sizeof(type)),  \
     CHECK_EQ(objc_alignof_type(@encode(type)), __alignof__(type)))

int main(void) {
    CHECK_LAYOUT(char);
    CHECK_LAYOUT(_Bool);
    CHECK_LAYOUT(unsigned short);
    CHECK_LAYOUT(long);
    CHECK_LAYOUT(float);
    CHECK_LAYOUT(long double);
    CHECK_LAYOUT(_Complex double);
    CHECK_LAYOUT(id);
    CHECK_LAYOUT(Class);
    CHECK_LAYOUT(SEL);
    CHECK_LAYOUT(const char *);
    CHECK_LAYOUT(IMP);
    CHECK_LAYOUT(short[3][5]);
    CHECK_LAYOUT(struct padded);
    CHECK_LAYOUT(struct node);
    CHECK_LAYOUT(struct flags);
    CHECK_EQ(objc_sizeof_type("![32,16f]"), 32);
    CHECK_EQ(objc_alignof_type("![32,16f]"), 16);

    // An ivar's encoding names its members.
    CHECK_EQ(objc_sizeof_type("{point=\"x\"c\"y\"d}"), 16);

    // As an argument, a value takes whole words.
    CHECK_EQ(objc_promoted_size("c"), sizeof(void *));
    CHECK_EQ(objc_promoted_size("d"), 8);
    CHECK_EQ(objc_promoted_size("[9c]"), IF_64_BITS(16, 12));
    return 0;
}
