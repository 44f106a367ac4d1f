#include "order.h"

@implementation Derived
+ (void)load {
    note("Derived");
}
+ (const char *)origin {
    return [super origin];
}
- (int)depth {
    return [super depth] + 1;
}
@end
