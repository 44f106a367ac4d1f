// A process with one thread counts and locks without atomic instructions. Its first
// pthread_create may come from any callback, with locks held and references taken.

#include <objc/objc-sync.h>

#include "TestRoot.h"
#include "Tracked.h"

static id shared, weak;
static int total;

static void work(int UNUSED thread) {
    for (int i = 0; i < scaled(20000); i++) {
        objc_release(objc_retain(shared));
        objc_release(objc_loadWeakRetained(&weak));
        @synchronized(shared) {
            total++;
        }
    }
}

static void *work_on_thread(void *UNUSED unused) {
    work(0);
    return NULL;
}

static pthread_t second;

@interface Starter : Tracked
@end

@implementation Starter
- (void)dealloc {
    second = start_thread(work_on_thread, NULL);
    [super dealloc];
}
@end

int main(void) {
    shared = [Tracked new];
    objc_initWeak(&weak, shared);
    work(0);
    id starter = [Starter new];
    objc_setAssociatedObject(shared, &weak, starter, OBJC_ASSOCIATION_RETAIN);
    [starter release];
    @synchronized(shared) {
        objc_removeAssociatedObjects(shared);
        usleep(1000);
        CHECK_EQ(total, scaled(20000));
    }
    work(0);
    join_thread(second);
    CHECK_EQ(total, 3 * scaled(20000));
    CHECK_EQ([shared retainCount], 1);
    [shared release];
    CHECK_EQ(weak, nil);
}
