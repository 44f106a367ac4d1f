// Nested forwarding on a thread with a small stack is not taken for a circle.
//
// abi: apple

#include "TestRoot.h"

@interface Nester : TestRoot
@end

@interface Nester (Missing)
- (int)depth;
@end

@interface Counter : TestRoot
@end

enum { LEVELS = 16 };
static int levels;
static id counter;

@implementation Counter
- (int)depth {
    return levels;
}
@end

@implementation Nester
- (id)forwardingTargetForSelector:(SEL)UNUSED selector {
    if (++levels < LEVELS) {
        [self depth];
    }
    return counter;
}
@end

static void *nest(void *nester) {
    CHECK_EQ([(Nester *)nester depth], LEVELS);
    return NULL;
}

int main(void) {
    counter = [Counter new];
    id nester = [Nester new];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    CHECK_EQ(pthread_attr_setstacksize(&attributes, 128 << 10), 0);
    pthread_t thread;
    CHECK_EQ(pthread_create(&thread, &attributes, nest, nester), 0);
    join_thread(thread);
    [nester release];
    [counter release];
}
