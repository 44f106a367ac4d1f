// Forwarding, stage 4: nobody took the message, so -doesNotRecognizeSelector: throws.
#include <objc/NSObject.h>
#include <stdio.h>

@interface Person : NSObject
@end

@interface Person (Missing)
- (void)speak;
@end

@implementation Person
- (void)doesNotRecognizeSelector:(SEL)selector {
    printf("giving up on %s\n", sel_getName(selector));
    [super doesNotRecognizeSelector:selector];
}
@end

int main(void) {
    @autoreleasepool {
        @try {
            [[[Person new] autorelease] speak];
        } @catch (NSException *exception) {
            printf("%s: %s\n", [[exception name] UTF8String], [[exception reason] UTF8String]);
        }
    }
}
