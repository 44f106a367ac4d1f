// Forwarding, stage 2: the receiver names another object, which gets the message unchanged.
#include <objc/NSObject.h>
#include <stdio.h>

@interface Interpreter : NSObject
@end

@implementation Interpreter
- (void)say:(const char *)words {
    printf("%s says \"%s\"\n", object_getClassName(self), words);
}
@end

@interface Person : NSObject
@property(assign) Interpreter *interpreter;
@end

@implementation Person
- (id)forwardingTargetForSelector:(SEL)selector {
    printf("Person passes on %s\n", sel_getName(selector));
    return _interpreter;
}
@end

int main(void) {
    @autoreleasepool {
        Person *person = [[Person new] autorelease];
        person.interpreter = [[Interpreter new] autorelease];
        [(id)person say:"hello"];
        printf("Person responds to say: %d\n", [person respondsToSelector:@selector(say:)]);
    }
}
