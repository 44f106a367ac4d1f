// Exchanges two methods' implementations. _cmd is the selector that was sent, whichever body runs.
#include <objc/NSObject.h>
#include <stdio.h>

@interface Door : NSObject
@end

@implementation Door
- (void)open {
    printf("the body of -open runs with _cmd = %s\n", sel_getName(_cmd));
}
@end

@implementation Door (Logging)
- (void)loggedOpen {
    printf("the body of -loggedOpen runs with _cmd = %s\n", sel_getName(_cmd));
    // No recursion: after the exchange this selector leads to the original body.
    [self loggedOpen];
}
@end

int main(void) {
    Door *door = [Door new];
    [door open];

    puts("exchanging");
    method_exchangeImplementations(class_getInstanceMethod([Door class], @selector(open)),
                                   class_getInstanceMethod([Door class], @selector(loggedOpen)));
    [door open];
    [door release];
}
