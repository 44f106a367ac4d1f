// The runtime works in atexit handlers and in image destructors.

#include "TestRoot.h"
#include "Tracked.h"
#include "workout.h"

static void at_exit(void) {
    work_out();
    puts("atexit");
}

__attribute__((destructor)) static void at_unload(void) {
    work_out();
    CHECK_EQ(live_objects(), 0);
    puts("destructor");
}

int main(void) {
    atexit(at_exit);
    work_out();
}
