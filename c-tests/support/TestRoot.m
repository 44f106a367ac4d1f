// Each ABI's usual kind of base class: under Apple's a subclass of the built-in NSObject, under
// GNUstep's a root that leaves counting to the runtime, under GCC's a root that counts for itself.

#include "TestRoot.h"

#include <objc/objc-arc.h>

@implementation TestRoot

#if !ABI_APPLE

+ (id)alloc {
    return class_createInstance(self, 0);
}

+ (id)new {
    return [[self alloc] init];
}

+ (Class)class {
    return self;
}

// Without these a class would inherit the instance methods, and it has no count.
+ (id)retain {
    return self;
}

+ (oneway void)release {
}

+ (id)autorelease {
    return self;
}

- (id)init {
    return self;
}

- (void)dealloc {
    object_dispose(self);
}

- (id)autorelease {
    return _objc_rootAutorelease(self);
}

- (id)self {
    return self;
}

- (Class)class {
    return object_getClass(self);
}

- (BOOL)isKindOfClass:(Class)ancestor {
    for (Class cls = object_getClass(self); cls; cls = class_getSuperclass(cls)) {
        if (cls == ancestor) {
            return YES;
        }
    }
    return NO;
}

- (BOOL)respondsToSelector:(SEL)selector {
    return class_respondsToSelector(object_getClass(self), selector);
}

#endif

#if ABI_GNUSTEP

- (void)_ARCCompliantRetainRelease {
}

- (id)retain {
    return objc_retain_fast_np(self);
}

- (oneway void)release {
    objc_release_fast_np(self);
}

- (unsigned long)retainCount {
    return object_getRetainCount_np(self);
}

#elif ABI_GCC

// extraReferences is the count less one, so it is negative from the last release on.

- (id)retain {
    __atomic_fetch_add(&extraReferences, 1, __ATOMIC_RELAXED);
    return self;
}

- (oneway void)release {
    if (__atomic_fetch_sub(&extraReferences, 1, __ATOMIC_ACQ_REL) == 0) {
        // Far enough below zero that a retain and release within -dealloc start no second one.
        __atomic_store_n(&extraReferences, LONG_MIN / 2, __ATOMIC_RELAXED);
        [self dealloc];
    }
}

- (unsigned long)retainCount {
    return __atomic_load_n(&extraReferences, __ATOMIC_RELAXED) + 1;
}

- (BOOL)allowsWeakReference {
    return __atomic_load_n(&extraReferences, __ATOMIC_RELAXED) >= 0;
}

- (BOOL)retainWeakReference {
    long seen = __atomic_load_n(&extraReferences, __ATOMIC_RELAXED);
    while (seen >= 0) {
        if (__atomic_compare_exchange_n(&extraReferences, &seen, seen + 1, 0, __ATOMIC_ACQUIRE,
                                        __ATOMIC_RELAXED)) {
            return YES;
        }
    }
    return NO;
}

#endif

@end
