// A weak variable that was overwritten behind the runtime's back is reported and left alone.
//
// abi: apple

#include "TestRoot.h"
#include "Tracked.h"
#include "outcome.h"

static id object;

static void release_object(void) {
    [object release];
}

int main(void) {
    object = [Tracked new];
    id other = [Tracked new];
    id weak;
    objc_initWeak(&weak, object);
    weak = other;
    CHECK_MATCHES(stderr_of(release_object), ONE_LINE("[Ww]eak"));
    CHECK_EQ(weak, other);
    [other release];
}
