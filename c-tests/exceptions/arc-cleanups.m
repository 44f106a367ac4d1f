// With -fobjc-arc-exceptions, unwinding releases strong variables and unregisters weak ones.
//
// flags: -fobjc-arc -fobjc-arc-exceptions

#include "TestRoot.h"
#include "Tracked.h"
#include "parts/errors.h"

static id error;

__attribute__((noinline)) static void hold_and_throw(void) {
    __attribute__((objc_precise_lifetime)) id local = [Tracked newLabelled:"local"];
    __weak id weak = local;
    CHECK(weak == local);
    throw_object(error);
}

int main(void) {
    error = [Error new];
    @autoreleasepool {
        @try {
            hold_and_throw();
        } @catch (Error *caught) {
            note("caught");
        }
    }
    CHECK_NOTES("local caught");
    error = nil;
    CHECK_EQ(live_objects(), 0);
}
