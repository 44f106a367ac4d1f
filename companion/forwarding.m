// Makes Foundation forward a message as a Mac does.
//
// Foundation goes straight to -forwardInvocation:, and only NSObject's own version of that asks
// -forwardingTargetForSelector:. A proxy that has both methods would never reach its target. And
// if -forwardInvocation: sets no result, the caller gets whatever was on the stack.

#import "companion.h"

#import <objc/message.h>

static IMP (*foundation_hook)(id, SEL);
static IMP default_target_method;

static BOOL has_target(id receiver, SEL selector) {
    Class cls = object_getClass(receiver);
    SEL question = @selector(forwardingTargetForSelector:);
    if (!class_respondsToSelector(cls, question) ||
        class_getMethodImplementation(cls, question) == default_target_method) {
        return NO;
    }
    id target = [receiver forwardingTargetForSelector:selector];
    return target && target != receiver;
}

// Whether the call may have a result buffer, which takes another kind of forwarding IMP.
static BOOL may_return_struct(SEL selector) {
    const char *types = sel_getTypeEncoding(selector);
    if (!types) {
        SEL typed = sel_getTypedSelector(sel_getName(selector));
        types = typed ? sel_getTypeEncoding(typed) : NULL;
    }
    return types && strchr("{([j", *objc_skip_type_qualifiers(types));
}

// A hook cannot change the receiver. If it declines, the runtime asks for the target again, and
// sends the message there with its arguments untouched.
static IMP forward(id receiver, SEL selector) {
    // There is no receiver if the IMP is wanted for later. Foundation's would die with the pool.
    if (!receiver && !may_return_struct(selector)) {
        return (IMP)_objc_msgForward;
    }
    return has_target(receiver, selector) ? NULL : foundation_hook(receiver, selector);
}

static id (*original_init)(id, SEL, void *, void *, void *, NSMethodSignature *);

// Initializes the invocation of a forwarded message, with a result of zero.
static id init(id self, SEL _cmd, void *call, void *values, void *frame, NSMethodSignature *types) {
    self = original_init(self, _cmd, call, values, frame, types);
    char zeros[[types methodReturnLength] + 1];
    memset(zeros, 0, sizeof zeros);
    [self setReturnValue:zeros];
    return self;
}

AT_START(forward_as_a_mac_does) {
    wrap_method(objc_getRequiredClass("GSFFIInvocation"),
                @selector(initWithCallback:values:frame:signature:), init, &original_init);
    default_target_method = method_getImplementation(
        class_getInstanceMethod(objc_getRequiredClass("NSObject"), @selector(forwardingTargetForSelector:)));
    foundation_hook = __objc_msg_forward2;
    __objc_msg_forward2 = forward;
}
