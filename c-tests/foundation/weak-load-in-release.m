// A class's own -release may load a weak reference to its object, and gets nil only at the last.
// A load that meets a -release which waits for the loading thread's lock does not hang.
//
// abi: foundation
// flags: -fno-objc-arc

#import <Foundation/Foundation.h>
#include <objc/objc-arc.h>
#include <pthread.h>
#include <sched.h>

#include "check.h"

static id weak, loaded;
static BOOL shouldLoad;
static int isWaiting;
static NSRecursiveLock *lock;

@interface Cached : NSObject
@end

@implementation Cached
- (oneway void)release {
    __atomic_store_n(&isWaiting, 1, __ATOMIC_SEQ_CST);
    [lock lock];
    BOOL wasLast = NSDecrementExtraRefCountWasZero(self);
    if (shouldLoad) {
        shouldLoad = NO;
        loaded = objc_loadWeakRetained(&weak);
    }
    [lock unlock];
    if (wasLast)
        [self dealloc];
}
@end

static void *release_on_thread(void *object) {
    [(id)object release];
    return NULL;
}

int main(void) {
    lock = [NSRecursiveLock new];
    id object = [[[Cached new] retain] retain];
    objc_initWeak(&weak, object);
    shouldLoad = YES;
    [object release];
    CHECK_EQ(loaded, object);
    [object release];
    [object release];
    shouldLoad = YES;
    [object release];
    CHECK_EQ(loaded, nil);

    objc_storeWeak(&weak, object = [Cached new]);
    pthread_t thread;
    isWaiting = 0;
    [lock lock];
    pthread_create(&thread, NULL, release_on_thread, object);
    while (!__atomic_load_n(&isWaiting, __ATOMIC_SEQ_CST))
        sched_yield();
    CHECK_EQ(objc_loadWeakRetained(&weak), nil);
    [lock unlock];
    pthread_join(thread, NULL);
    objc_destroyWeak(&weak);
}
