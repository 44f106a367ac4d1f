// @finally runs once on every way out, and an exception goes on after it.

#include "TestRoot.h"
#include "Tracked.h"
#include "parts/errors.h"

enum exit { FALL_THROUGH, RETURN, THROW, CATCH };

static id error;
static id unrelated;

static void leave_by(enum exit how) {
    @try {
        if (how == RETURN) {
            return;
        }
        if (how != FALL_THROUGH) {
            throw_object(how == CATCH ? error : unrelated);
        }
    } @catch (Error *caught) {
        note("inner");
    } @finally {
        note("finally");
    }
    note("after");
}

static void observe(enum exit how) {
    @try {
        leave_by(how);
    } @catch (Unrelated *caught) {
        CHECK_EQ(caught, unrelated);
        note("outer");
    }
}

static void descend(int depth, int *unwound) {
    @try {
        static void (*volatile deeper)(int, int *) = descend; // gcc takes a direct call for endless
        if (depth == 0) {
            throw_object(error);
        }
        deeper(depth - 1, unwound);
    } @finally {
        CHECK_EQ((*unwound)++, depth);
    }
}

int main(void) {
    error = [Error new];
    unrelated = [Unrelated new];
    observe(FALL_THROUGH);
    CHECK_NOTES("finally after");
    observe(RETURN);
    CHECK_NOTES("finally");
    observe(CATCH);
    CHECK_NOTES("inner finally after");
    observe(THROW);
    CHECK_NOTES("finally outer");

    int unwound = 0;
    @try {
        descend(49, &unwound);
    } @catch (Error *caught) {
        note("%d", unwound);
    }
    CHECK_NOTES("50");
    [error release];
    [unrelated release];
    CHECK_EQ(live_objects(), 0);
}
