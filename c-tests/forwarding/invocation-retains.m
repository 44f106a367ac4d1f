// An invocation built by hand owns its target, objects and C strings once told -retainArguments.
//
// abi: apple

#include "TestRoot.h"

static int alive;

@interface Counted : NSObject
@end

@implementation Counted
- (id)init {
    alive++;
    return [super init];
}
- (void)dealloc {
    alive--;
    [super dealloc];
}
- (void)take:(id)object label:(char *)label {
    note("%s:%s", object_getClassName(object), label);
}
@end

static NSInvocation *new_invocation(id target, id object, char *label) {
    SEL selector = @selector(take:label:);
    NSMethodSignature *signature = [target methodSignatureForSelector:selector];
    NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:signature];
    CHECK_EQ([invocation target], nil);
    [invocation setTarget:target];
    [invocation setSelector:selector];
    [invocation setArgument:&object atIndex:2];
    [invocation setArgument:&label atIndex:3];
    return [invocation retain];
}

int main(void) {
    char label[] = "before";
    NSInvocation *invocation;

    @autoreleasepool {
        invocation = new_invocation([[Counted new] autorelease], [[Counted new] autorelease], label);
    }
    CHECK_EQ(alive, 0);
    [invocation release];

    @autoreleasepool {
        invocation = new_invocation([[Counted new] autorelease], [[Counted new] autorelease], label);
        [invocation retainArguments];
        [invocation retainArguments];
    }
    CHECK_EQ(alive, 2);
    strcpy(label, "after");
    [invocation invoke];
    CHECK_NOTES("Counted:before");

    // An argument that is set later is retained too.
    @autoreleasepool {
        id replacement = [[TestRoot new] autorelease];
        [invocation setArgument:&replacement atIndex:2];
    }
    [invocation invoke];
    CHECK_NOTES("TestRoot:before");

    [invocation release];
    CHECK_EQ(alive, 0);
    return 0;
}
