// objc_terminate, and a rethrow with nothing caught, end the program with a message.
//
// abi: apple

#include <objc/objc-exception.h>

#include "check.h"

int main(void) {
    CHECK_ABORTS("erminat", objc_terminate());
    CHECK_ABORTS(FATAL "rethrow", objc_exception_rethrow());
}
