#include "order.h"

@implementation Base
+ (void)load {
    note("Base");
}
+ (const char *)origin {
    return "class";
}
- (int)depth {
    return 1;
}
@end

@implementation Text
@end
