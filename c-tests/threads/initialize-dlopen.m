// +initialize may call dlopen while another thread's dlopen is in a +load that needs the runtime.
//
// plugin: guest.m
// plugin: lingering.m

#include "TestRoot.h"

int loading;
int initializing;

@interface Host : TestRoot
@end

@implementation Host
+ (void)initialize {
    set_flag(&initializing);
    open_plugin("guest");
    [[(id)objc_getClass("Guest") new] release];
    note("host");
}
@end

static void *open_lingering(UNUSED void *argument) {
    return open_plugin("lingering");
}

int main(void) {
    pthread_t thread = start_thread(open_lingering, NULL);
    await_flag(&loading);
    [[Host new] release];
    join_thread(thread);
    CHECK_NOTES("lingering guest host");
}
