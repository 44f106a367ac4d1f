// The preprocessor sees each object thrown, and what it returns is thrown instead.
//
// abi: apple

#include <objc/objc-exception.h>

#include "TestRoot.h"
#include "Tracked.h"
#include "parts/errors.h"

static id substitute;

static id swap(id exception) {
    note("saw-%s", object_getClassName(exception));
    return substitute;
}

static void dispatch(id thrown) {
    @try {
        @try {
            throw_object(thrown);
        } @finally {
            // Passing through here is not a second throw.
            note("finally");
        }
    } @catch (id caught) {
        note("caught-%s", object_getClassName(caught));
    }
}

int main(void) {
    id error = [Error new];
    substitute = [Unrelated new];
    objc_exception_preprocessor standard = objc_setExceptionPreprocessor(swap);
    dispatch(error);
    CHECK_NOTES("saw-Error finally caught-Unrelated");
    CHECK(objc_setExceptionPreprocessor(standard) == swap);
    dispatch(error);
    CHECK_NOTES("finally caught-Error");
    [error release];
    [substitute release];
    CHECK_EQ(live_objects(), 0);
}
