// Removing an exception handler twice stops the program.
//
// abi: apple
// aborts: exception handler 1 has run, has been removed

#include <objc/objc-exception.h>

#include "TestRoot.h"

static void ignore(UNUSED id unused, UNUSED void *context) {
}

int main(void) {
    @try {
        uintptr_t token = objc_addExceptionHandler(ignore, NULL);
        objc_removeExceptionHandler(token);
        objc_removeExceptionHandler(token);
    } @catch (id caught) {
    }
}
