// A type that cannot be passed, or an argument that is not there, is an error that says so.
// Left uncaught, an exception ends the program just as a fatal error does.
//
// abi: apple

#include "TestRoot.h"
#include "sending.h"

@interface Relay : NSObject
@end

@implementation Relay
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    (void)selector;
    // A struct of unknown contents, by value.
    return [NSMethodSignature signatureWithObjCTypes:"i@:{Opaque}"];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    [invocation invokeWithTarget:nil];
}
@end

int main(void) {
    @autoreleasepool {
        id relay = [[Relay new] autorelease];
        CHECK_ABORTS("Opaque", send_int(relay, @selector(take:)));

        NSMethodSignature *signature = [NSMethodSignature signatureWithObjCTypes:"v@:q"];
        NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:signature];
        long value = 0;
        CHECK_ABORTS("[Ii]ndex", [invocation getArgument:&value atIndex:3]);
        CHECK_ABORTS("[Ii]ndex", [invocation setArgument:&value atIndex:3]);
        CHECK_ABORTS("[Ii]ndex", [signature getArgumentTypeAtIndex:3]);
    }
    return 0;
}
