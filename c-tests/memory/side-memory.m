// The memory behind weak references, associations and locks returns when they go.
//
// valgrind: no (it does not report the heap's size to mallinfo2)

#include <malloc.h>
#include <objc/objc-sync.h>

#include "TestRoot.h"
#include "Tracked.h"

enum { COUNT = 30000 };

static id objects[COUNT];
static id references[COUNT];

static long heap_in_use(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static void check_returned(void (*take)(int), void (*give_back)(int)) {
    long before = heap_in_use();
    for (int i = 0; i < COUNT; i++) {
        take(i);
    }
    for (int i = 0; i < COUNT; i++) {
        give_back(i);
    }
    // Any record that stayed would take a pointer at least.
    long kept = heap_in_use() - before;
    if (kept >= COUNT * (long)sizeof(id)) {
        FAIL("%ld bytes were kept", kept);
    }
}

static void refer(int i) {
    objc_initWeak(&references[i], objects[i]);
}

static void forget(int i) {
    objc_destroyWeak(&references[i]);
}

static void associate(int i) {
    objc_setAssociatedObject(objects[i], objects, objects[0], OBJC_ASSOCIATION_ASSIGN);
}

static void dissociate(int i) {
    objc_removeAssociatedObjects(objects[i]);
}

static void lock_briefly(int i) {
    CHECK_EQ(objc_sync_enter(objects[i]), 0);
    CHECK_EQ(objc_sync_exit(objects[i]), 0);
}

static void check_alive(int i) {
    [objects[i] checkAlive];
}

int main(void) {
    for (int i = 0; i < COUNT; i++) {
        objects[i] = [Tracked new];
    }
    check_returned(refer, forget);
    check_returned(associate, dissociate);
    check_returned(lock_briefly, check_alive);
}
