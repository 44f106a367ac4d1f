// A chain of objects that own each other through associations is freed in a small, fixed stack.

#include "TestRoot.h"
#include "Tracked.h"

static void *release(void *head) {
    [(id)head release];
    return NULL;
}

int main(void) {
    static char next, side;
    id head = nil;
    for (int i = 0; i < scaled(30000); i++) {
        id link = [Tracked new], leaf = [Tracked new];
        objc_setAssociatedObject(link, &next, head, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        objc_setAssociatedObject(link, &side, leaf, OBJC_ASSOCIATION_RETAIN);
        [head release];
        [leaf release];
        head = link;
    }
    pthread_t thread;
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 256 << 10);
    CHECK_EQ(pthread_create(&thread, &small, release, head), 0);
    join_thread(thread);
    CHECK_EQ(live_objects(), 0);
}
