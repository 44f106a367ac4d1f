// +initialize holds no lock: it may wait for a thread that uses the rest of the runtime.

#include "TestRoot.h"
#include "Tracked.h"
#include "workout.h"

static void *work(UNUSED void *argument) {
    work_out();
    note("worked");
    return NULL;
}

@interface Patient : TestRoot
@end

@implementation Patient
+ (void)initialize {
    join_thread(start_thread(work, NULL));
    note("joined");
}
@end

int main(void) {
    [[Patient new] release];
    CHECK_NOTES("worked joined");
}
