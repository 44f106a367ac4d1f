// NSObject has the methods and properties of Apple's, and its class methods are their own Methods.
//
// abi: apple

#include <objc/NSObject.h>

#include "check.h"

static const char *const on_both_sides[] = {
    "self", "class", "superclass", "hash", "isEqual:", "isProxy", "zone", "description",
    "debugDescription", "isKindOfClass:", "isMemberOfClass:", "conformsToProtocol:",
    "respondsToSelector:", "performSelector:", "performSelector:withObject:",
    "performSelector:withObject:withObject:", "retain", "release", "autorelease", "retainCount",
    "init", "dealloc", "copy", "mutableCopy", "allowsWeakReference", "retainWeakReference",
    "methodForSelector:", "methodSignatureForSelector:", "forwardingTargetForSelector:",
    "forwardInvocation:", "doesNotRecognizeSelector:"};

// Claims to be an NSObject, as a class made for key-value observing claims to be its superclass.
@interface Disguised : NSObject
@end

@implementation Disguised
- (Class)class {
    return [NSObject class];
}
- (void)secret {
}
- (void)doesNotRecognizeSelector:(SEL)selector {
    note("%s", sel_getName(selector));
}
@end

// Counts for itself in the way that Apple's private headers suggest.
@interface Unreachable : NSObject
@end

@implementation Unreachable
- (BOOL)_tryRetain {
    return NO;
}
- (BOOL)_isDeallocating {
    return YES;
}
@end

static NSUInteger constant_hash(UNUSED id self, UNUSED SEL selector) {
    return 7;
}

int main(void) {
    Class root = [NSObject class];
    for (size_t i = 0; i < COUNT_OF(on_both_sides); i++) {
        SEL selector = sel_registerName(on_both_sides[i]);
        Method of_instance = class_getInstanceMethod(root, selector);
        if (!of_instance || of_instance == class_getClassMethod(root, selector))
            FAIL("%s is missing or shared", on_both_sides[i]);
    }
    CHECK([(id)root copy] == root && [(id)root mutableCopy] == root);
    CHECK_EQ([NSObject mutableCopyWithZone:NULL], root);

    CHECK_STR(property_getAttributes(class_getProperty(root, "description")), "T@\"NSString\",R,C");
    CHECK(protocol_getProperty(objc_getProtocol("NSObject"), "hash", YES, YES));

    Disguised *disguised = [Disguised new];
    CHECK(![disguised respondsToSelector:@selector(secret)]);
    SEL none = NULL;
    CHECK(![disguised performSelector:none] && ![disguised methodForSelector:none]);
    CHECK_NOTES("<null selector> <null selector>");

    Unreachable *unreachable = [Unreachable new];
    CHECK(![unreachable allowsWeakReference] && ![unreachable retainWeakReference]);
    [unreachable release];

    method_setImplementation(class_getInstanceMethod(root, @selector(hash)), AS_IMP(constant_hash));
    CHECK(disguised.hash == 7 && [NSObject hash] == (NSUInteger)root);
    [disguised release];
}
