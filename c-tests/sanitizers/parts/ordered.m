// Threads share plain variables, ordered only by what the runtime promises to order. With an
// argument, they race instead, which shows that the sanitizer is looking.

#include <objc/objc-arc.h>

#include "TestRoot.h"

enum { THREADS = 3, ROUNDS = 200 };

@interface Box : TestRoot {
  @public
    long value;
    long written[THREADS];
    id content;
}
@property(retain) id content;
@end

static long total_at_dealloc, initialized, synchronized;

// gcc thinks that a synthesized setter ignores its argument.
#pragma GCC diagnostic ignored "-Wunused-parameter"

@implementation Box
@synthesize content;
- (void)dealloc {
    if (written[0]) {
        for (int index = 0; index < THREADS; index++) {
            total_at_dealloc += written[index];
        }
    }
    [content release];
    [super dealloc];
}
@end

@interface Lazy : TestRoot
@end

@implementation Lazy
+ (void)initialize {
    initialized = 42;
}
+ (long)read {
    return initialized;
}
@end

static Box *shared, *dying;
static int should_race, turn;
static char key;

static Box *new_box(void) {
    Box *box = [Box new];
    box->value = 7;
    return box;
}

static void exchange_boxes(void) {
    void *pool = objc_autoreleasePoolPush();
    Box *box = new_box();
    [shared setContent:box];
    [box release];
    CHECK_EQ(((Box *)[shared content])->value, 7);

    box = new_box();
    objc_setAssociatedObject(shared, &key, box, OBJC_ASSOCIATION_RETAIN);
    [box release];
    CHECK_EQ(((Box *)objc_getAssociatedObject(shared, &key))->value, 7);
    objc_autoreleasePoolPop(pool);
}

static void *work(void *argument) {
    int index = (int)(intptr_t)argument;
    // Relaxed, so that it orders nothing: each thread sends only once the last has finished.
    while (__atomic_load_n(&turn, __ATOMIC_RELAXED) != index) {
        sched_yield();
    }
    CHECK_EQ([Lazy read], 42);
    if (should_race) {
        synchronized++;
    }
    __atomic_store_n(&turn, index + 1, __ATOMIC_RELAXED);

    for (int round = 0; round < ROUNDS && !should_race; round++) {
        @synchronized(shared) {
            synchronized++;
        }
    }
    for (int round = 0; round < ROUNDS && !should_race; round++) {
        exchange_boxes();
    }
    dying->written[index] = 1;
    [dying release];
    return NULL;
}

int main(int argc, UNUSED char **argv) {
    should_race = argc > 1;
    shared = new_box();
    dying = new_box();
    pthread_t threads[THREADS];
    for (int index = 1; index < THREADS; index++) {
        [dying retain];
    }
    for (int index = 0; index < THREADS; index++) {
        threads[index] = start_thread(work, (void *)(intptr_t)index);
    }
    for (int index = 0; index < THREADS; index++) {
        join_thread(threads[index]);
    }
    CHECK_EQ(synchronized, THREADS * ROUNDS);
    CHECK_EQ(total_at_dealloc, THREADS);
    [shared release];
}
