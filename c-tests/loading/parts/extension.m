// A plug-in that extends and subclasses a class of the program.

#include "Greeter.h"

@implementation Greeter (Later)
+ (void)load {
    note("category");
}
+ (const char *)origin {
    return "plug-in";
}
- (const char *)contested {
    return "plug-in";
}
- (int)arrived {
    return 1;
}
@end

@interface Guest : Greeter <Polite>
@end

@implementation Guest
+ (void)load {
    note("class");
}
- (Protocol *)protocol {
    return @protocol(Polite);
}
- (SEL)selector {
    return @selector(contested);
}
@end
