// An unbalanced release of a dying object draws one warning, and the object dies once.
//
// abi: apple

#include "TestRoot.h"
#include "Tracked.h"
#include "outcome.h"

@interface Careless : Tracked
@end

@implementation Careless
- (void)dealloc {
    note("dealloc");
    objc_release(self);
    [super dealloc];
}
@end

static void live_and_die(void) {
    [[Careless new] release];
}

int main(void) {
    CHECK_MATCHES(stderr_of(live_and_die), ONE_LINE("Careless"));
    CHECK_NOTES("dealloc");
    CHECK_EQ(live_objects(), 0);
}
