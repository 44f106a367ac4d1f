// A handler finds its function's floating-point variables as they were, although the frames that
// were unwound had used the same registers.

#include <objc/objc-exception.h>

#include "TestRoot.h"
#include "Tracked.h"
#include "parts/errors.h"

static id error;
static volatile double seed = 1.5, sink;

static void ignore(UNUSED id exception, UNUSED void *context) {
}

static __attribute__((noinline)) void throw_at_zero(int depth) {
    if (depth == 0) {
        throw_object(error);
    }
}

// Each level keeps values of its own in the registers that calls preserve.
static __attribute__((noinline)) void descend(int depth) {
    double a = seed + depth, b = seed * depth, c = seed - depth;
    @try {
        if (depth == 3) {
            objc_addExceptionHandler(ignore, NULL);
        }
        throw_at_zero(depth);
        if (depth > 0) {
            descend(depth - 1);
        }
        sink = a + b + c;
    } @catch (Error *caught) {
        CHECK(a == 1.5 + depth && b == 1.5 * depth && c == 1.5 - depth);
        note("%d", depth);
        if (depth < 4) {
            @throw;
        }
    }
}

static __attribute__((noinline)) void pass_through(void) {
    double a = seed * 100, b = seed * 200;
    @try {
        throw_at_zero(0);
    } @catch (Unrelated *caught) {
        FAIL("the wrong class was caught");
    }
    sink = a + b;
}

int main(void) {
    error = [Error new];
    descend(4);
    CHECK_NOTES("0 1 2 3 4");

    double a = seed + 1, b = seed + 2;
    @try {
        pass_through();
    } @catch (Error *caught) {
        note("caught");
    }
    CHECK(a == 2.5 && b == 3.5);
    CHECK_NOTES("caught");
    [error release];
}
