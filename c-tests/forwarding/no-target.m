// Nil and self both mean "no target", unless the method has been added in the meantime.
//
// abi: apple

#include "TestRoot.h"
#include "sending.h"

static BOOL answersSelf, addsMethod;

@interface Undecided : NSObject
@end

@implementation Undecided
- (id)forwardingTargetForSelector:(SEL)selector {
    note("target");
    if (addsMethod) {
        class_addMethod([self class], selector, AS_IMP(returns_2), INT_METHOD);
    }
    return answersSelf ? self : nil;
}
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    note("signature(%s)", sel_getName(selector));
    return [NSMethodSignature signatureWithObjCTypes:INT_METHOD];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    int result = 1;
    [invocation setReturnValue:&result];
}
@end

static void check_answer(id object, SEL selector, const char *notes_when_not_added) {
    addsMethod = NO;
    CHECK_EQ(send_int(object, selector), 1);
    CHECK_NOTES(notes_when_not_added);

    addsMethod = YES;
    CHECK_EQ(send_int(object, selector), 2);
    CHECK_EQ(send_int(object, selector), 2);
    CHECK_NOTES("target");
}

int main(void) {
    @autoreleasepool {
        id object = [[Undecided new] autorelease];
        check_answer(object, @selector(first), "target signature(first)");
        answersSelf = YES;
        check_answer(object, @selector(second), "target signature(second)");
    }
    return 0;
}
