// A class's own -release may load a weak reference to its object, and gets nil only at the last.
// A load that meets a -release which waits for the loading thread's lock does not hang.
//
// abi: foundation
// flags: -fno-objc-arc

#import <Foundation/Foundation.h>
#include <objc/objc-arc.h>
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include "check.h"

static id weak, loaded;
static BOOL shouldLoad, shouldCount;
static int isWaiting;
static NSLock *lock;
static NSHashTable *table;

@interface Cached : NSObject
@end

@implementation Cached
- (oneway void)release {
    __atomic_store_n(&isWaiting, 1, __ATOMIC_SEQ_CST);
    [lock lock];
    BOOL wasLast = NSDecrementExtraRefCountWasZero(self);
    [lock unlock];
    if (shouldLoad) {
        shouldLoad = NO;
        loaded = objc_loadWeakRetained(&weak);
    }
    if (shouldCount) {
        shouldCount = NO;
        [table count];
    }
    if (wasLast)
        [self dealloc];
}
@end

static void *release_on_thread(void *object) {
    [(id)object release];
    return NULL;
}

static void *release_later(void *object) {
    sleep(1);
    return release_on_thread(object);
}

int main(void) {
    lock = [NSLock new];
    id object = [[[Cached new] retain] retain];
    objc_initWeak(&weak, object);
    shouldLoad = YES;
    [object release];
    CHECK_EQ(loaded, object);
    [object release];
    @autoreleasepool {
        table = [[NSHashTable weakObjectsHashTable] retain];
        [table addObject:object];
    }
    shouldCount = YES;
    [object release];
    CHECK_EQ([table count], 1);
    shouldLoad = YES;
    [object release];
    CHECK_EQ(loaded, nil);

    objc_storeWeak(&weak, object = [[Cached new] retain]);
    pthread_t thread, late;
    isWaiting = 0;
    [lock lock];
    pthread_create(&thread, NULL, release_on_thread, object);
    while (!__atomic_load_n(&isWaiting, __ATOMIC_SEQ_CST))
        sched_yield();
    pthread_create(&late, NULL, release_later, object);
    CHECK_EQ(objc_loadWeakRetained(&weak), nil);
    [lock unlock];
    pthread_join(thread, NULL);
    pthread_join(late, NULL);
    CHECK_EQ(objc_loadWeakRetained(&weak), nil);
    objc_destroyWeak(&weak);
}
