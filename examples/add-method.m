// Gives a class a method at run time. Objects that already exist have it at once.
#include <objc/NSObject.h>
#include <stdio.h>

@interface Person : NSObject
@end

@implementation Person
@end

// Declared for the compiler's sake: nothing implements it yet.
@interface Person (Greeting)
- (void)greet:(const char *)name;
@end

static void greet(id self, SEL _cmd, const char *name) {
    printf("-[%s %s] says hello to %s\n", object_getClassName(self), sel_getName(_cmd), name);
}

int main(void) {
    Person *person = [Person new];
    printf("responds before: %d\n", [person respondsToSelector:@selector(greet:)]);

    // The types: returns void, and takes an object, a selector and a C string.
    class_addMethod([Person class], @selector(greet:), (IMP)(void *)greet, "v@:*");

    printf("responds after: %d\n", [person respondsToSelector:@selector(greet:)]);
    [person greet:"Ada"];
    [person release];
}
