// objc_addExceptionHandler ties a function to the innermost @try that catches. The function runs
// once, as an exception reaches that block, unless it has been removed.

#include <objc/objc-exception.h>

#include "TestRoot.h"
#include "Tracked.h"
#include "parts/errors.h"

#define NOINLINE __attribute__((noinline))

static id error;

static void say(id unused, void *word) {
    CHECK(!unused);
    note("%s", (const char *)word);
}

static NOINLINE uintptr_t add_from_callee(char *word) {
    uintptr_t token = objc_addExceptionHandler(say, word);
    CHECK(token);
    return token;
}

static NOINLINE void catch_in_callee(void) {
    @try {
        throw_object(error);
    } @catch (Error *caught) {
        note("callee");
    }
}

static NOINLINE void adds_and_removes(void) {
    @try {
        objc_addExceptionHandler(say, "first");
        uintptr_t token = add_from_callee("removed");
        add_from_callee("second");
        objc_removeExceptionHandler(token);
        catch_in_callee();
        throw_object(error);
    } @catch (Error *caught) {
        note("catch");
    }
}

static NOINLINE void does_not_match(void) {
    @try {
        add_from_callee("passed");
        throw_object(error);
    } @catch (Unrelated *caught) {
        FAIL("the wrong class was caught");
    }
}

// Both calls have the same @try, and only the outer has a handler.
static NOINLINE void recurses(int depth) {
    @try {
        if (depth == 0) {
            add_from_callee("outer");
            recurses(1);
        }
        throw_object(error);
    } @catch (Error *caught) {
        note("%d", depth);
    }
}

static NOINLINE void catches_from(void (*body)(void)) {
    @try {
        body();
    } @catch (Error *caught) {
        note("caller");
    }
}

int main(void) {
    error = [Error new];
    CHECK_EQ(objc_addExceptionHandler(say, "outside"), 0);
    objc_removeExceptionHandler(0);

    adds_and_removes();
    CHECK_NOTES("callee first second catch");
    catches_from(does_not_match);
    CHECK_NOTES("passed caller");
    recurses(0);
    CHECK_NOTES("1 outer 0");
    [error release];
}
