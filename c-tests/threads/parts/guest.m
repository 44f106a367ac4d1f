// A plug-in with a class and a +load.

#include "TestRoot.h"

@interface Guest : TestRoot
@end

@implementation Guest
+ (void)load {
    note("guest");
}

- (SEL)guestSelector {
    return @selector(racing500);
}
@end
