/*
 * The interface of Apple's garbage collector, which no runtime has any longer. As on a Mac, each
 * function does what is right for a program that counts references.
 */

#ifndef OBJC_AUTO_H
#define OBJC_AUTO_H

#include <string.h>

#include "objc.h"
#include "runtime.h"

#if defined(OBJC_SILENCE_GC_DEPRECATIONS) && OBJC_SILENCE_GC_DEPRECATIONS
#define OBJC_GC_DEPRECATED(message)
#else
#define OBJC_GC_DEPRECATED(message) OBJC_DEPRECATED(message)
#endif

#define OBJC_GC_FUNCTION OBJC_GC_DEPRECATED("there is no garbage collector") static OBJC_INLINE

enum {
    OBJC_RATIO_COLLECTION = 0,
    OBJC_GENERATIONAL_COLLECTION = 1,
    OBJC_FULL_COLLECTION = 2,
    OBJC_EXHAUSTIVE_COLLECTION = 3,
    OBJC_COLLECT_IF_NEEDED = 8,
    OBJC_WAIT_UNTIL_DONE = 16
};

enum { OBJC_CLEAR_RESIDENT_STACK = 1 };

/* ---- Questions about the collector */

OBJC_GC_FUNCTION BOOL objc_collectingEnabled(void) { return NO; }
OBJC_GC_FUNCTION BOOL objc_collecting_enabled(void) { return NO; }
OBJC_GC_FUNCTION objc_zone_t objc_collectableZone(void) { return NULL; }
OBJC_GC_FUNCTION BOOL objc_is_finalized(void *memory) { return (void)memory, NO; }

/* ---- Requests to the collector, which are ignored */

OBJC_GC_FUNCTION void objc_collect(unsigned long options) { (void)options; }
OBJC_GC_FUNCTION void objc_clear_stack(unsigned long options) { (void)options; }
OBJC_GC_FUNCTION void objc_finalizeOnMainThread(Class cls) { (void)cls; }
OBJC_GC_FUNCTION void objc_setCollectionThreshold(size_t bytes) { (void)bytes; }
OBJC_GC_FUNCTION void objc_set_collection_threshold(size_t bytes) { (void)bytes; }
OBJC_GC_FUNCTION void objc_setCollectionRatio(size_t ratio) { (void)ratio; }
OBJC_GC_FUNCTION void objc_set_collection_ratio(size_t ratio) { (void)ratio; }
OBJC_GC_FUNCTION void objc_startCollectorThread(void) {}
OBJC_GC_FUNCTION void objc_start_collector_thread(void) {}
OBJC_GC_FUNCTION void objc_registerThreadWithCollector(void) {}
OBJC_GC_FUNCTION void objc_unregisterThreadWithCollector(void) {}
OBJC_GC_FUNCTION void objc_assertRegisteredThreadWithCollector(void) {}

/* ---- Write barriers, which are plain memory operations. ARC forbids those on objects. */

OBJC_GC_FUNCTION void *objc_memmove_collectable(void *to, const void *from, size_t size) {
    return memmove(to, from, size);
}

#if !__has_feature(objc_arc)

OBJC_GC_FUNCTION id objc_assign_strongCast(id value, id *variable) { return *variable = value; }
OBJC_GC_FUNCTION id objc_assign_global(id value, id *variable) { return *variable = value; }
OBJC_GC_FUNCTION id objc_assign_threadlocal(id value, id *variable) { return *variable = value; }
OBJC_GC_FUNCTION id objc_assign_weak(id value, id *variable) { return *variable = value; }
OBJC_GC_FUNCTION id objc_read_weak(id *variable) { return *variable; }

OBJC_GC_FUNCTION id objc_assign_ivar(id value, id object, ptrdiff_t offset) {
    return *(id *)((uintptr_t)object + offset) = value;
}

OBJC_GC_FUNCTION id objc_allocate_object(Class cls, int extra_bytes) {
    return class_createInstance(cls, (size_t)extra_bytes);
}

#define OBJC_GC_SWAP(name)                                                     \
    OBJC_GC_FUNCTION BOOL name(id expected, id value, volatile id *variable) { \
        return __sync_bool_compare_and_swap(variable, expected, value);        \
    }
OBJC_GC_SWAP(objc_atomicCompareAndSwapPtr)
OBJC_GC_SWAP(objc_atomicCompareAndSwapPtrBarrier)
OBJC_GC_SWAP(objc_atomicCompareAndSwapGlobal)
OBJC_GC_SWAP(objc_atomicCompareAndSwapGlobalBarrier)
OBJC_GC_SWAP(objc_atomicCompareAndSwapInstanceVariable)
OBJC_GC_SWAP(objc_atomicCompareAndSwapInstanceVariableBarrier)
#undef OBJC_GC_SWAP

#endif

#undef OBJC_GC_FUNCTION

#endif
