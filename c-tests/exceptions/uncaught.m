// With no handler, the uncaught-exception handler gets the object, and then the program aborts.

#include <objc/objc-exception.h>

#include "TestRoot.h"
#include "Tracked.h"
#include "parts/errors.h"

static void report(id exception) {
    fprintf(stderr, "handler got %s\n", object_getClassName(exception));
}

static void throw_past_another_class(id error) {
    @try {
        throw_object(error);
    } @catch (Unrelated *wrong) {
        _exit(0);
    }
}

int main(void) {
    id error = [DiskError new];
    CHECK_ABORTS("DiskError", throw_object(error));

    objc_setUncaughtExceptionHandler(report);
    CHECK_ABORTS("handler got DiskError", throw_past_another_class(error));
    CHECK(objc_setUncaughtExceptionHandler(report) == report);
    [error release];
}
