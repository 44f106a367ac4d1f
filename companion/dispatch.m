/*
 * Joins libdispatch to Foundation, as they are joined on a Mac: work on a queue runs inside an
 * autorelease pool, and the main thread's run loop drains the main queue.
 *
 * libdispatch is referred to weakly, so none of this happens in a program that does not link it.
 */

#import "companion.h"

#include <objc/objc-arc.h>
#include <sys/eventfd.h>

/* What libdispatch exports for a Foundation to use. It installs no header for them. */
#define WEAK __attribute__((weak))
WEAK extern void *(*_dispatch_begin_NSAutoReleasePool)(void);
WEAK extern void (*_dispatch_end_NSAutoReleasePool)(void *pool);
/* An eventfd, which is readable while the main queue has work. */
WEAK int _dispatch_get_main_queue_handle_4CF(void);
WEAK void _dispatch_main_queue_callback_4CF(void *unused);

@interface ObjCMainQueueDrainer : NSObject <RunLoopEvents>
@end

static NSRunLoop *(*original_current_run_loop)(Class, SEL);

/*
 * The watcher is added when the main run loop is first asked for, because making that loop sooner
 * would start Foundation before main.
 */
static NSRunLoop *current_run_loop(Class self, SEL selector) {
    static BOOL is_watching;
    NSRunLoop *loop = original_current_run_loop(self, selector);
    if ([NSThread isMainThread] && !is_watching) {
        is_watching = YES;
        void *descriptor = (void *)(intptr_t)_dispatch_get_main_queue_handle_4CF();
        ObjCMainQueueDrainer *drainer = [ObjCMainQueueDrainer new];
        @autoreleasepool {
            for (NSString *mode in common_run_loop_modes())
                [loop addEvent:descriptor type:ET_RDESC watcher:drainer forMode:mode];
        }
    }
    return loop;
}

AT_START(join_libdispatch) {
    if (!_dispatch_main_queue_callback_4CF) return;
    _dispatch_begin_NSAutoReleasePool = objc_autoreleasePoolPush;
    _dispatch_end_NSAutoReleasePool = objc_autoreleasePoolPop;
    wrap_method(objc_getMetaClass("NSRunLoop"), @selector(currentRunLoop), current_run_loop,
                &original_current_run_loop);
}

@implementation ObjCMainQueueDrainer

- (void)receivedEvent:(void *)descriptor
                 type:(RunLoopEventType)type
                extra:(void *)extra
              forMode:(NSString *)mode {
    /* The read fails only if the counter is clear already. */
    eventfd_t wakeups;
    (void)eventfd_read((int)(intptr_t)descriptor, &wakeups);
    @autoreleasepool {
        _dispatch_main_queue_callback_4CF(NULL);
    }
}

@end
