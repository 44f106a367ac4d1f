/* A last-in, first-out list that threads may share. Its items hold the links. */

#ifndef OBJC_MAC_LIBKERN_OSATOMICQUEUE_H
#define OBJC_MAC_LIBKERN_OSATOMICQUEUE_H

#include <stddef.h>

#include "OSSpinLockDeprecated.h"

typedef volatile struct {
    void *first;
    OSSpinLock lock;
} OSQueueHead;

#define OS_ATOMIC_QUEUE_INIT {NULL, OS_SPINLOCK_INIT}

/* `offset` is that of the item's link, a pointer. */
static __inline void OSAtomicEnqueue(OSQueueHead *list, void *item, size_t offset) {
    OSSpinLockLock(&list->lock);
    *(void **)((char *)item + offset) = list->first;
    list->first = item;
    OSSpinLockUnlock(&list->lock);
}

/* Returns null if the list is empty. */
static __inline void *OSAtomicDequeue(OSQueueHead *list, size_t offset) {
    OSSpinLockLock(&list->lock);
    void *item = list->first;
    if (item) list->first = *(void **)((char *)item + offset);
    OSSpinLockUnlock(&list->lock);
    return item;
}

#endif
