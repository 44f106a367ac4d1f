// A last release returns while another thread's weak load is waiting inside the class's own code,
// and the object's memory lasts until that code has returned.

#include "TestRoot.h"
#include "Tracked.h"

static int load_began, release_returned;
static id weak;

@interface Guarded : Tracked {
    int extra;
}
@end

@implementation Guarded
- (id)retain {
    increment(&extra);
    return self;
}

- (oneway void)release {
    if (__atomic_fetch_sub(&extra, 1, __ATOMIC_SEQ_CST) == 0) {
        [self dealloc];
    }
}

- (BOOL)retainWeakReference {
    set_flag(&load_began);
    await_flag(&release_returned);
    return __atomic_load_n(&extra, __ATOMIC_SEQ_CST) >= 0 && [self retain];
}
@end

static void *load(UNUSED void *unused) {
    objc_release(objc_loadWeakRetained(&weak));
    return NULL;
}

int main(void) {
    id object = [Guarded new];
    objc_initWeak(&weak, object);
    pthread_t loader = start_thread(load, NULL);
    await_flag(&load_began);
    [object release];
    set_flag(&release_returned);
    join_thread(loader);
    CHECK_EQ(live_objects(), 0);
    CHECK_EQ(weak, nil);
}
