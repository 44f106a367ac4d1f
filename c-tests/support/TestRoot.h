// A base class that lets one test run under every ABI. The runner links TestRoot.m into any
// test that names this header.

#ifndef TEST_ROOT_H
#define TEST_ROOT_H

#include <objc/runtime.h>

#include "check.h"

#if ABI_APPLE

#include <objc/NSObject.h>

@interface TestRoot : NSObject
@end

#else

ROOT_CLASS
@interface TestRoot {
    Class isa;
#if ABI_GCC
    long extraReferences;
#endif
}
+ (id)alloc;
+ (id)new;
+ (Class)class;
- (id)init;
- (void)dealloc;
- (id)retain;
- (oneway void)release;
- (id)autorelease;
- (unsigned long)retainCount;
- (id)self;
- (Class)class;
- (BOOL)isKindOfClass:(Class)ancestor;
- (BOOL)respondsToSelector:(SEL)selector;
@end

#endif

#endif
