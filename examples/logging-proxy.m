// An NSProxy has almost no methods of its own, so it sees nearly every message to its target.
#include <objc/NSObject.h>
#include <stdio.h>

@interface Account : NSObject
@property(readonly) int balance;
@end

@implementation Account
- (void)deposit:(int)amount {
    _balance += amount;
}
@end

@interface LoggingProxy : NSProxy {
    id target;
}
@end

@implementation LoggingProxy
- (id)initWithTarget:(id)object {
    target = [object retain];
    return self;
}

- (void)dealloc {
    [target release];
    [super dealloc];
}

- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [target methodSignatureForSelector:selector];
}

- (void)forwardInvocation:(NSInvocation *)invocation {
    printf("log: -[%s %s]\n", object_getClassName(target), sel_getName([invocation selector]));
    [invocation invokeWithTarget:target];
}
@end

int main(void) {
    @autoreleasepool {
        Account *real = [[Account new] autorelease];
        Account *account = (id)[[[LoggingProxy alloc] initWithTarget:real] autorelease];
        [account deposit:30];
        [account deposit:12];
        printf("the balance is %d\n", [account balance]);
    }
}
