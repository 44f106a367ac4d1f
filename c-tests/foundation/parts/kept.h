// Checks that a block outlives the frame that made it, and dies with the object that keeps it.

#import "mortal.h"

static _Atomic int calls;

UNUSED static int count_call(Mortal *captured) {
    calls += captured.number == 42;
    return calls;
}

// The body of a block. It counts a call only if the captured object is intact.
#define CALLED count_call(captured)

UNUSED __attribute__((noinline)) static void overwrite_stack(void) {
    volatile char bytes[8192];
    for (size_t index = 0; index < sizeof bytes; index++) {
        bytes[index] = 0x5a;
    }
}

UNUSED __attribute__((noinline)) static void check_kept(int line, id (^make)(Mortal *), void (^use)(id)) {
    calls = 0;
    @autoreleasepool {
        KEPT id keeper;
        @autoreleasepool {
            keeper = make(mortal(42));
        }
        overwrite_stack();
        check_words(__BASE_FILE__, line, "live captures", mortals, 1);
        use(keeper);
        check_words(__BASE_FILE__, line, "the block was called", calls > 0, 1);
    }
    // Another thread may be the last to let go.
    for (int wait = 0; mortals != 0 && wait < 2000; wait++) {
        usleep(10000);
    }
    check_words(__BASE_FILE__, line, "leaked captures", mortals, 0);
}

// `making` gives a block to `keeper`, and `using` makes `keeper` call it.
#define CHECK_KEPT(type, making, ...)                        \
    check_kept(                                              \
        __LINE__,                                            \
        ^id(Mortal * captured) {                             \
            type keeper;                                     \
            making;                                          \
            return keeper;                                   \
        },                                                   \
        ^(type keeper) {                                     \
            __VA_ARGS__;                                     \
        })
