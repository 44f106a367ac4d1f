// The root class of every benchmark. What differs between the ABIs is kept here, so that the
// cases share one source. The build defines one of ABI_GCC, ABI_GNUSTEP and ABI_APPLE.
#ifndef BENCH_ROOT_H
#define BENCH_ROOT_H

#include <objc/runtime.h>
#ifndef ABI_GCC
#include <objc/objc-arc.h>
#endif

#include "support.h"

#ifdef ABI_APPLE
#include <objc/NSObject.h>

@interface Root : NSObject
@end
#else
__attribute__((objc_root_class))
@interface Root {
    Class isa;
#ifdef ABI_GCC
    long extraReferences;
#endif
}
+ (Class)class;
+ (id)new;
- (id)retain;
- (void)release;
- (id)autorelease;
- (void)dealloc;
@end
#endif

// The least an object can do that a case can check.
@interface Item : Root
- (long)one;
@end

// How many objects have reached -dealloc on this thread.
extern __thread long deaths;

#ifdef ABI_GCC
// GCC's runtime leaves pools to the Foundation, so root.m stands in for one.
void *pool_push(void);
void pool_pop(void *token);
#else
#define pool_push objc_autoreleasePoolPush
#define pool_pop objc_autoreleasePoolPop
#endif

// Releases what must be the last reference, which shows that a case left the count balanced.
void release_last(id object);

// Does what a compiled send does, for a selector that is known only at run time.
long send_selector(id receiver, SEL selector);

// Allocates and registers a subclass that has no methods of its own.
Class make_subclass(Class superclass, const char *name);

#endif
