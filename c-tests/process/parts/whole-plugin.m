#include "TestRoot.h"
#include "Tracked.h"
#include "workout.h"

int plugin_main(void) {
    work_out();
    // Leaves the runtime something to do when the thread ends.
    objc_autoreleasePoolPush();
    [[Tracked new] autorelease];
    return 42;
}
