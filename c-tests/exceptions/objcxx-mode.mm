// GNUstep's Objective-C++ switch returns its last setting, and @throw matches under either.
//
// abi: gnustep

#include "TestRoot.h"
#include "Tracked.h"
#include "parts/errors.h"

static void check_caught(id error) {
    @try {
        throw_object(error);
    } @catch (Error *caught) {
        note("caught");
    }
    CHECK_NOTES("caught");
}

int main() {
    id error = [DiskError new];
    objc_set_apple_compatible_objcxx_exceptions(0);
    check_caught(error);
    CHECK_EQ(objc_set_apple_compatible_objcxx_exceptions(1), 0);
    check_caught(error);
    CHECK_EQ(objc_set_apple_compatible_objcxx_exceptions(1), 1);
    [error release];
}
