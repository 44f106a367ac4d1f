// A subclass initialized from within its superclass's +initialize stays closed until that ends.

#include "TestRoot.h"

static int child_initialized;
static int about_to_send;
static int parent_finished;

@interface Parent : TestRoot
@end

@interface Child : Parent
+ (BOOL)parentHasFinished;
@end

@implementation Parent
+ (void)initialize {
    if (self != objc_getClass("Parent")) {
        return;
    }
    CHECK(![Child parentHasFinished]);
    set_flag(&child_initialized);
    await_flag(&about_to_send);
    // Gives a send that is wrongly let through the time to arrive.
    usleep(20000);
    set_flag(&parent_finished);
}
@end

@implementation Child
+ (BOOL)parentHasFinished {
    return flag_is_set(&parent_finished);
}
@end

static void *send_to_child(UNUSED void *argument) {
    await_flag(&child_initialized);
    set_flag(&about_to_send);
    CHECK([Child parentHasFinished]);
    return NULL;
}

int main(void) {
    pthread_t thread = start_thread(send_to_child, NULL);
    [[Parent new] release];
    join_thread(thread);
}
