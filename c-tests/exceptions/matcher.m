// A program's own matcher decides which handler takes an exception.
//
// abi: apple gcc

#include <objc/objc-exception.h>

#include "TestRoot.h"
#include "Tracked.h"
#include "parts/errors.h"

static id thrown;

// GCC's runtime passes Nil for a handler that takes everything.
static int only_unrelated(Class handler_class, id exception) {
    CHECK_EQ(exception, thrown);
    return !handler_class || handler_class == objc_getClass("Unrelated");
}

static void dispatch(void) {
    @try {
        throw_object(thrown);
    } @catch (Error *error) {
        note("error");
    } @catch (Unrelated *unrelated) {
        note("unrelated");
    }
}

int main(void) {
    thrown = [DiskError new];
    objc_exception_matcher standard = objc_setExceptionMatcher(only_unrelated);
    dispatch();
    CHECK(objc_setExceptionMatcher(standard) == only_unrelated);
    dispatch();
    CHECK_NOTES("unrelated error");
    [thrown release];
}
