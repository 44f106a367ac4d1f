// Lets a Protocol be used as any other object, as on a Mac. Its class descends from GCC's Object,
// which lacks what Foundation's collections and descriptions send.

#import "companion.h"

#import <objc/Protocol.h>

@implementation Protocol (OBJCFoundation)

// A protocol is never deallocated.

- (id)retain {
    return self;
}

- (oneway void)release {
}

- (id)autorelease {
    return self;
}

- (NSUInteger)retainCount {
    return NSUIntegerMax;
}

- (id)copy {
    return self;
}

- (id)copyWithZone:(NSZone *)zone {
    return self;
}

- (NSString *)description {
    return [NSString stringWithFormat:@"<Protocol: %s>", protocol_getName(self)];
}

- (NSString *)debugDescription {
    return [self description];
}

- (id)self {
    return self;
}

- (Class)superclass {
    return class_getSuperclass(object_getClass(self));
}

- (BOOL)isProxy {
    return NO;
}

- (BOOL)isMemberOfClass:(Class)cls {
    return object_getClass(self) == cls;
}

- (BOOL)isKindOfClass:(Class)cls {
    return GSObjCIsKindOf(object_getClass(self), cls);
}

- (BOOL)conformsToProtocol:(Protocol *)protocol {
    return protocol_isEqual(protocol, @protocol(NSObject)) ||
           protocol_isEqual(protocol, @protocol(NSCopying));
}

- (BOOL)respondsToSelector:(SEL)selector {
    return class_respondsToSelector(object_getClass(self), selector);
}

- (IMP)methodForSelector:(SEL)selector {
    return class_getMethodImplementation(object_getClass(self), selector);
}

- (id)performSelector:(SEL)selector {
    return [self performSelector:selector withObject:nil];
}

- (id)performSelector:(SEL)selector withObject:(id)argument {
    return ((id(*)(id, SEL, id))[self methodForSelector:selector])(self, selector, argument);
}

@end
