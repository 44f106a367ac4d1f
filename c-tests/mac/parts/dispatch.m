#import <Foundation/Foundation.h>

#include "check.h"

static int deaths;

@interface Mortal : NSObject
@property int value;
@end

@implementation Mortal
- (void)dealloc {
    increment(&deaths);
}
@end

static void await_deaths(int count) {
    while (__atomic_load_n(&deaths, __ATOMIC_ACQUIRE) < count) usleep(1000);
    CHECK_EQ(deaths, count);
    deaths = 0;
}

static void blocks_keep_their_captures(void) {
    dispatch_queue_t queue = dispatch_queue_create("suspended", DISPATCH_QUEUE_SERIAL);
    dispatch_suspend(queue);
    __block int seen = 0;
    @autoreleasepool {
        Mortal *captured = [Mortal new];
        captured.value = 7;
        dispatch_async(queue, ^{ seen += captured.value; });
        dispatch_async(queue, dispatch_block_create(0, ^{ seen += captured.value; }));
    }
    CHECK_EQ(deaths, 0);
    dispatch_resume(queue);
    await_deaths(1);
    CHECK_EQ(seen, 14);
    dispatch_release(queue);
}

// The workers' threads live on, so only a pool around the work can free these.
static void workers_have_pools(void) {
    for (int i = 0; i < 20; i++) {
        dispatch_async(dispatch_get_global_queue(i % 2 ? QOS_CLASS_UTILITY : QOS_CLASS_USER_INITIATED, 0), ^{
            UNUSED __autoreleasing Mortal *pooled = [Mortal new];
        });
    }
    await_deaths(20);
}

static void run_loop_drains_main_queue(void) {
    __block BOOL is_done = NO;
    dispatch_async(dispatch_get_main_queue(), ^{
        note("first");
        dispatch_async(dispatch_get_main_queue(), ^{ note("nested"); });
        dispatch_after(dispatch_time(DISPATCH_TIME_NOW, 20 * NSEC_PER_MSEC),
                       dispatch_get_global_queue(0, 0), ^{
            dispatch_sync(dispatch_get_main_queue(), ^{
                note([NSThread isMainThread] ? "woken" : "elsewhere");
                is_done = YES;
            });
        });
    });
    dispatch_async(dispatch_get_main_queue(), ^{ note("second"); });
    int turns = 0;
    for (NSRunLoop *loop = [NSRunLoop mainRunLoop]; !is_done; turns++)
        [loop runMode:NSDefaultRunLoopMode beforeDate:[NSDate distantFuture]];
    CHECK_NOTES("first second nested woken");
    // The loop sleeps between wakeups.
    CHECK(turns < 20);
}

int main(void) {
    @autoreleasepool {
        blocks_keep_their_captures();
        workers_have_pools();
        run_loop_drains_main_queue();
    }
}
