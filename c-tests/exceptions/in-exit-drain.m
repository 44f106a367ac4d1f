// An exception from a -dealloc, as an exiting thread's pool is drained, is reported as uncaught.
//
// aborts: Thrower was thrown and not caught

#include "TestRoot.h"

@interface Thrower : TestRoot
@end

@implementation Thrower
- (void)dealloc {
    @throw [Thrower new];
    [super dealloc];
}
@end

static void *leave_in_pool(UNUSED void *argument) {
    [[Thrower new] autorelease];
    return NULL;
}

int main(void) {
    join_thread(start_thread(leave_in_pool, NULL));
}
