// A send to nil returns zero in every register that a result can use, whatever the arguments were.
//
// arch: aarch64 armhf

#include <objc/message.h>

#include "check.h"

typedef double Vector __attribute__((vector_size(16)));

// The largest value that comes back in registers.
typedef struct Vectors {
    Vector items[4];
} Vectors;

static void check_zero(IMP entry, SEL selector) {
    Vectors zero = {0}, full = {{{1, 2}, {3, 4}, {5, 6}, {7, 8}}};
    Vectors result = CAST(Vectors(*)(id, SEL, Vectors), entry)(nil, selector, full);
    CHECK(memcmp(&result, &zero, sizeof zero) == 0);
    CHECK(CAST(long long (*)(id, SEL), entry)(nil, selector) == 0);
}

int main(void) {
    SEL selector = sel_registerName("anything");
    check_zero(AS_IMP(objc_msgSend), selector);
    check_zero(objc_msg_lookup(nil, selector), selector);
}
