// A message with no method meets the resolver, the forwarding target, the invocation and
// -doesNotRecognizeSelector:, in that order, whether an instance or a class receives it.
//
// abi: apple

#include "TestRoot.h"
#include "sending.h"

static BOOL isOurs(SEL selector) {
    return strncmp(sel_getName(selector), "missing", 7) == 0;
}

static BOOL hasSignature;

// The later stages, as class methods or as instance methods.
#define LATER_STAGES(sign)                                                \
    sign(id)forwardingTargetForSelector:(SEL)selector {                   \
        note(#sign "target");                                             \
        return [super forwardingTargetForSelector:selector];              \
    }                                                                     \
    sign(NSMethodSignature *)methodSignatureForSelector:(SEL)selector {   \
        note(#sign "signature");                                          \
        if (hasSignature) {                                               \
            return [NSMethodSignature signatureWithObjCTypes:INT_METHOD]; \
        }                                                                 \
        return [super methodSignatureForSelector:selector];               \
    }                                                                     \
    sign(void)forwardInvocation:(NSInvocation *)invocation {              \
        note(#sign "invocation");                                         \
        [super forwardInvocation:invocation];                             \
    }                                                                     \
    sign(void)doesNotRecognizeSelector:(SEL)selector {                    \
        note(#sign "unrecognized");                                       \
        [super doesNotRecognizeSelector:selector];                        \
    }

@interface Witness : NSObject
@end

@implementation Witness
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    if (isOurs(selector)) {
        note("-resolve");
    }
    return [super resolveInstanceMethod:selector];
}
+ (BOOL)resolveClassMethod:(SEL)selector {
    if (isOurs(selector)) {
        note("+resolve");
    }
    return [super resolveClassMethod:selector];
}
LATER_STAGES(-)
LATER_STAGES(+)
@end

static void send_in_vain(id receiver, SEL selector) {
    @try {
        send_int(receiver, selector);
        FAIL("%s was answered", sel_getName(selector));
    } @catch (NSException *exception) {
        CHECK_STR([[exception name] UTF8String], "NSInvalidArgumentException");
    }
}

int main(void) {
    @autoreleasepool {
        id witness = [[Witness new] autorelease];

        // The default signature method asks the resolver a second time.
        send_in_vain(witness, @selector(missingOne));
        CHECK_NOTES("-resolve -target -signature -resolve -unrecognized");
        send_in_vain([Witness class], @selector(missingOne));
        CHECK_NOTES("+resolve +target +signature +resolve +unrecognized");

        hasSignature = YES;
        send_in_vain(witness, @selector(missingTwo));
        CHECK_NOTES("-resolve -target -signature -invocation -unrecognized");
        send_in_vain([Witness class], @selector(missingTwo));
        CHECK_NOTES("+resolve +target +signature +invocation +unrecognized");

        // The resolver's failure is cached. The later stages run every time.
        send_in_vain(witness, @selector(missingTwo));
        CHECK_NOTES("-target -signature -invocation -unrecognized");

        CHECK(![witness respondsToSelector:@selector(missingThree)]);
        CHECK(![Witness respondsToSelector:@selector(missingThree)]);
        CHECK_NOTES("-resolve +resolve");
    }
    return 0;
}
