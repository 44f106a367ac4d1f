// GNUstep's hook variable and the uncaught-exception handler are the same thing.
//
// abi: gnustep

#include <objc/hooks.h>
#include <objc/objc-exception.h>

#include "TestRoot.h"
#include "Tracked.h"
#include "parts/errors.h"

static void report(id exception) {
    fprintf(stderr, "hook got %s\n", object_getClassName(exception));
}

int main(void) {
    _objc_unexpected_exception = report;
    CHECK_ABORTS("hook got Error", throw_object([Error new]));
    CHECK(objc_setUncaughtExceptionHandler(NULL) == report);
    CHECK(_objc_unexpected_exception != report);
}
