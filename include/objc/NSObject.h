/*
 * Under Apple's ABI, the built-in classes, which let a program run without a Foundation. Under the
 * GNU ABIs, the Foundation's NSObject.
 */

#ifndef OBJC_NSOBJECT_H
#define OBJC_NSOBJECT_H

#include "NSObjCRuntime.h"
#include "runtime.h"

#if defined(OBJC_ABI_APPLE) || defined(OBJC_ABI_NONE)
typedef struct _NSZone NSZone;
#endif

#if defined(OBJC_ABI_APPLE)

@class NSInvocation, NSMethodSignature, NSString;

/* What both root classes answer. */
@protocol NSObject
- (instancetype)self;
- (Class)class;
@property(readonly) Class superclass;
- (BOOL)isEqual:(id)other;
@property(readonly) NSUInteger hash;
- (BOOL)isProxy;

- (BOOL)isKindOfClass:(Class)ancestor;
- (BOOL)isMemberOfClass:(Class)cls;
- (BOOL)conformsToProtocol:(Protocol *)protocol;
/* Asks the resolvers, but not the forwarding methods. */
- (BOOL)respondsToSelector:(SEL)selector;

- (id)performSelector:(SEL)selector;
- (id)performSelector:(SEL)selector withObject:(id)argument;
- (id)performSelector:(SEL)selector withObject:(id)first withObject:(id)second;

- (instancetype)retain;
- (oneway void)release;
- (instancetype)autorelease;
- (NSUInteger)retainCount;
/* Always null, as there are no zones. */
- (NSZone *)zone OBJC_ARC_UNAVAILABLE;

/* The class and the address, as in <NSObject: 0x1000>. */
@property(readonly, copy) NSString *description;
@optional
/* Sends -description. */
@property(readonly, copy) NSString *debugDescription;
@end

/* clang builds this class's size into its subclasses, so it can never gain an ivar. */
OBJC_ROOT_CLASS
@interface NSObject <NSObject> {
    Class isa;
}
+ (void)load;
+ (void)initialize;

+ (instancetype)alloc;
/* The zone is ignored. */
+ (instancetype)allocWithZone:(NSZone *)zone;
+ (instancetype)new;
#if NS_ENFORCE_NSOBJECT_DESIGNATED_INITIALIZER
- (instancetype)init NS_DESIGNATED_INITIALIZER;
#else
- (instancetype)init;
#endif
- (void)dealloc;
/* Never sent by the runtime, which has no garbage collector. */
- (void)finalize;

/* These send -copyWithZone: and -mutableCopyWithZone:, which a subclass must supply. */
- (id)copy;
- (id)mutableCopy;
/* A class is its own copy, so that it can be a key. */
+ (id)copyWithZone:(NSZone *)zone OBJC_ARC_UNAVAILABLE;
+ (id)mutableCopyWithZone:(NSZone *)zone OBJC_ARC_UNAVAILABLE;

/* A class that keeps its own count overrides these to say whether the object is still alive. */
- (BOOL)allowsWeakReference;
- (BOOL)retainWeakReference;

+ (Class)class;
+ (Class)superclass;
+ (NSUInteger)hash;
/* The class's name. */
+ (NSString *)description;
+ (NSString *)debugDescription;
+ (BOOL)isSubclassOfClass:(Class)ancestor;
+ (BOOL)conformsToProtocol:(Protocol *)protocol;
+ (BOOL)instancesRespondToSelector:(SEL)selector;
+ (IMP)instanceMethodForSelector:(SEL)selector;
- (IMP)methodForSelector:(SEL)selector;
+ (NSMethodSignature *)instanceMethodSignatureForSelector:(SEL)selector;

/* A message with no method passes through these, in order. Classes may implement them too. */
+ (BOOL)resolveClassMethod:(SEL)selector;
+ (BOOL)resolveInstanceMethod:(SEL)selector;
- (id)forwardingTargetForSelector:(SEL)selector;
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector;
- (void)forwardInvocation:(NSInvocation *)invocation;
- (void)doesNotRecognizeSelector:(SEL)selector;
@end

/* A root class that forwards nearly everything. A subclass supplies the last two methods. */
OBJC_ROOT_CLASS
@interface NSProxy <NSObject> {
    Class isa;
}
+ (id)alloc;
+ (id)allocWithZone:(NSZone *)zone;
+ (Class)class;
- (void)dealloc;
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector;
- (void)forwardInvocation:(NSInvocation *)invocation;
@end

/* A method's types. Arguments 0 and 1 are the receiver and the selector. */
@interface NSMethodSignature : NSObject
+ (NSMethodSignature *)signatureWithObjCTypes:(const char *)types;
- (NSUInteger)numberOfArguments;
- (const char *)getArgumentTypeAtIndex:(NSUInteger)index;
- (const char *)methodReturnType;
- (NSUInteger)methodReturnLength;
@end

/* A message as an object. Arguments and the result are copied to and from the given address. */
@interface NSInvocation : NSObject
+ (NSInvocation *)invocationWithMethodSignature:(NSMethodSignature *)signature;
- (NSMethodSignature *)methodSignature;
- (id)target;
- (void)setTarget:(id)target;
- (SEL)selector;
- (void)setSelector:(SEL)selector;
- (void)getArgument:(void *)value atIndex:(NSInteger)index;
- (void)setArgument:(void *)value atIndex:(NSInteger)index;
- (void)getReturnValue:(void *)value;
- (void)setReturnValue:(void *)value;
/* From now on the invocation owns its target, its objects and copies of its C strings. */
- (void)retainArguments;
- (BOOL)argumentsRetained;
- (void)invoke;
- (void)invokeWithTarget:(id)target;
@end

/* The class of @"" literals. */
@interface NSString : NSObject
- (const char *)UTF8String;
/* In UTF-16 units. */
- (NSUInteger)length;
@end

@interface NSException : NSObject
+ (NSException *)exceptionWithName:(NSString *)name reason:(NSString *)reason userInfo:(id)userInfo;
- (NSString *)name;
- (NSString *)reason;
- (id)userInfo;
- (void)raise;
@end

/* The name of what -doesNotRecognizeSelector: throws. Compare it with -isEqual:. */
#define NSInvalidArgumentException @"NSInvalidArgumentException"

#elif defined(__OBJC__) && __has_include(<Foundation/NSObject.h>)
#import <Foundation/NSObject.h>
#elif defined(__OBJC__)
#error "The built-in NSObject needs clang's -fobjc-runtime=macosx-10.15; GNU ABIs use a Foundation's"
#endif

#endif
