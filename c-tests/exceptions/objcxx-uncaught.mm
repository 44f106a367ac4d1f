// With a C++ runtime present, only an uncaught object goes to the uncaught-exception handler.
//
// abi: apple gnustep

#include <exception>
#include <objc/objc-exception.h>

#include "TestRoot.h"
#include "Tracked.h"
#include "parts/errors.h"

static void report(id exception) {
    fprintf(stderr, "handler got %s\n", object_getClassName(exception));
}

static void terminate_handler() {
    fputs("terminate handler\n", stderr);
    abort();
}

int main() {
    std::set_terminate(terminate_handler);
    objc_setUncaughtExceptionHandler(report);
    CHECK_ABORTS("handler got Error", throw_object([Error new]));
    CHECK_ABORTS("^terminate handler", throw 1);
}
