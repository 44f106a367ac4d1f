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

- (BOOL)isKindOfClass:(Class)cls {
    return cls == objc_getClass("NSObject") || GSObjCIsKindOf(object_getClass(self), cls);
}

- (BOOL)conformsToProtocol:(Protocol *)protocol {
    return protocol_isEqual(protocol, @protocol(NSObject)) ||
           protocol_isEqual(protocol, @protocol(NSCopying));
}

// Every other method is borrowed from NSObject when it is first wanted, those of categories too.
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    Method method = class_getInstanceMethod(objc_getClass("NSObject"), selector);
    if (method) {
        class_addMethod(self, selector, method_getImplementation(method),
                        method_getTypeEncoding(method));
    }
    return method != NULL;
}

@end
