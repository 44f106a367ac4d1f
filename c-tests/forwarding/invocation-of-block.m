// An invocation whose signature is a block's calls the block, whose arguments start at index 1.
//
// abi: apple foundation
// flags: -fblocks -fobjc-arc -fobjc-arc-exceptions

#include <Block.h>
#include <objc/NSObject.h>

#include "check.h"

#if ABI_FOUNDATION
#import <Foundation/Foundation.h>
#endif

struct large {
    long parts[5];
};

static NSInvocation *invocation_of(id block) {
    const char *types = _Block_signature((__bridge void *)block);
    NSMethodSignature *signature = [NSMethodSignature signatureWithObjCTypes:types];
    NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:signature];
    [invocation retainArguments];
    [invocation setTarget:block];
    return invocation;
}

static void passes_any_first_argument(int captured) {
    NSInvocation *invocation = invocation_of(^(double scale, signed char step) {
        return (struct large){{[4] = (long)(scale * captured) + step}};
    });
    CHECK_EQ([[invocation methodSignature] numberOfArguments], 3);
    [invocation setArgument:&(double){2.5} atIndex:1];
    [invocation setArgument:&(signed char){-1} atIndex:2];
    [invocation invoke];
    struct large result;
    [invocation getReturnValue:&result];
    CHECK_EQ(result.parts[4], 9);
}

// clang writes the class of an object, and the types of a block, into these types.
static void reads_extended_types(void) {
    NSInvocation *invocation = invocation_of(^(NSString *text, NSUInteger (^measure)(NSString *)) {
        note("%d", (int)measure(text));
    });
    NSString *text = @"four";
    id measure = ^(NSString *string) { return [string length]; };
    [invocation setArgument:&text atIndex:1];
    [invocation setArgument:&measure atIndex:2];
    [invocation invoke];
    CHECK_NOTES("4");
}

static void takes_no_arguments(void) {
    NSInvocation *invocation = invocation_of(^{ note("first"); });
    [invocation invokeWithTarget:^{ note("second"); }];
    @try {
        [invocation setArgument:&(int){0} atIndex:1];
    } @catch (NSException *exception) {
        note("%s", [[exception name] UTF8String]);
    }
    CHECK_NOTES("second NSInvalidArgumentException");
}

int main(void) {
    @autoreleasepool {
        passes_any_first_argument(4);
        reads_extended_types();
        takes_no_arguments();
    }
}
