// Whichever allocation fails, and whether or not later ones fail too, objc_allocateClassPair and
// class_createInstance return Nil or succeed, and leave the runtime whole.
//
// valgrind: no (it has a malloc of its own)

#include "TestRoot.h"

void *__libc_malloc(size_t size);
void *__libc_realloc(void *memory, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

// The allocations with numbers from `first_failure` to `last_failure` fail.
static volatile long allocations, first_failure = LONG_MAX, last_failure;

static BOOL fails(void) {
    long number = allocations++;
    return number >= first_failure && number <= last_failure;
}

void *malloc(size_t size) {
    return fails() ? NULL : __libc_malloc(size);
}

void *realloc(void *memory, size_t size) {
    return fails() ? NULL : __libc_realloc(memory, size);
}

void *memalign(size_t alignment, size_t size) {
    return fails() ? NULL : __libc_memalign(alignment, size);
}

// Nothing uses this class beforehand, so the call under test has to realize it.
@interface Unused : TestRoot {
    long first, second;
}
@end

@implementation Unused
- (long)answer {
    return 42;
}
@end

static Class unused;

static void *make_subclass(void) {
    return objc_allocateClassPair(unused, "Made", 0);
}

static void *make_root(void) {
    return objc_allocateClassPair(Nil, "Made", 0);
}

static void *make_instance(void) {
    return class_createInstance(unused, 0);
}

enum { REFUSED = 10, SURVIVED, NOTHING_FAILED };

static int attempt(void *(*make)(void), long first, long last) {
    allocations = 0, last_failure = last, first_failure = first;
    void *made = make();
    first_failure = LONG_MAX;
    int outcome = allocations <= first ? NOTHING_FAILED : made ? SURVIVED : REFUSED;

    made = made ? made : make();
    CHECK(made);
    if (make != make_instance) {
        objc_registerClassPair(made);
        CHECK_EQ(objc_getClass("Made"), made);
    }
    CHECK_EQ([[make == make_subclass ? (Class)made : unused new] answer], 42);
    return outcome;
}

static int attempt_in_child(void *(*make)(void), long first, long last) {
    pid_t child = fork();
    if (child == 0) {
        _exit(attempt(make, first, last));
    }
    int status;
    CHECK_EQ(waitpid(child, &status, 0), child);
    if (!WIFEXITED(status) || WEXITSTATUS(status) < REFUSED) {
        FAIL("wait status %#x when allocations %ld to %ld fail", status, first, last);
    }
    return WEXITSTATUS(status);
}

int main(void) {
    unused = (Class)objc_getClass("Unused");
    void *(*const calls[])(void) = {make_subclass, make_root, make_instance};
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        int refusals = 0;
        for (long first = 0; attempt_in_child(calls[i], first, first) != NOTHING_FAILED; first++) {
            refusals += attempt_in_child(calls[i], first, LONG_MAX) == REFUSED;
        }
        CHECK(refusals > 0);
    }
    return 0;
}
