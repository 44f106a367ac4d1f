#include "root.h"

#include <objc/message.h>

__thread long deaths;

#ifdef ABI_GCC
enum { POOL_CAPACITY = 1024 };
static __thread id pool[POOL_CAPACITY];
static __thread long pooled;

void *pool_push(void) {
    return &pool[pooled];
}

void pool_pop(void *token) {
    while (&pool[pooled] != token) {
        [pool[--pooled] release];
    }
}
#endif

@implementation Root

#ifndef ABI_APPLE
+ (Class)class {
    return self;
}

+ (id)new {
    return class_createInstance(self, 0);
}
#endif

#ifdef ABI_GCC
// The count is atomic, as a Foundation's is.
- (id)retain {
    __atomic_fetch_add(&extraReferences, 1, __ATOMIC_RELAXED);
    return self;
}

- (void)release {
    if (__atomic_fetch_sub(&extraReferences, 1, __ATOMIC_ACQ_REL) == 0) {
        [self dealloc];
    }
}

- (id)autorelease {
    CHECK(pooled < POOL_CAPACITY - 1);
    pool[pooled++] = self;
    return self;
}
#endif

#ifdef ABI_GNUSTEP
// Hands the count to the runtime, as gnustep-base's NSObject does.
- (void)_ARCCompliantRetainRelease {
}

- (id)retain {
    return objc_retain(self);
}

- (void)release {
    objc_release(self);
}

- (id)autorelease {
    return objc_autorelease(self);
}
#endif

// No send to super, so that a death is the same work whether or not NSObject is above.
#ifdef ABI_APPLE
#pragma clang diagnostic ignored "-Wobjc-missing-super-calls"
#endif
- (void)dealloc {
    deaths++;
    object_dispose(self);
}

@end

@implementation Item
- (long)one {
    return 1;
}
@end

void release_last(id object) {
    long before = deaths;
    CHECK([(Item *)object one] == 1);
    [object release];
    CHECK(deaths == before + 1);
}

long send_selector(id receiver, SEL selector) {
#ifdef ABI_GCC
    void (*entry)(void) = (void (*)(void))objc_msg_lookup(receiver, selector);
#else
    void (*entry)(void) = (void (*)(void))objc_msgSend;
#endif
    return ((long (*)(id, SEL))entry)(receiver, selector);
}

Class make_subclass(Class superclass, const char *name) {
    Class cls = objc_allocateClassPair(superclass, name, 0);
    CHECK(cls != Nil);
    objc_registerClassPair(cls);
    return cls;
}
