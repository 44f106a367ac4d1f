// Forwarding, stage 1: the class is asked to add the missing method. Later sends find it.
#include <objc/NSObject.h>
#include <stdio.h>

@interface Person : NSObject
@end

@interface Person (Missing)
- (void)speak;
@end

static void speak(id self, SEL _cmd) {
    printf("-[%s %s] runs\n", object_getClassName(self), sel_getName(_cmd));
}

@implementation Person
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    if (selector != @selector(speak)) {
        return [super resolveInstanceMethod:selector];
    }
    printf("resolving %s\n", sel_getName(selector));
    return class_addMethod(self, selector, (IMP)(void *)speak, "v@:");
}
@end

int main(void) {
    Person *person = [Person new];
    [person speak];
    [person speak];
    [person release];
}
