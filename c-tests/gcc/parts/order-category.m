#include "order.h"

#ifdef __clang__
#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"
#endif

@implementation Base (Extra)
+ (void)load {
    note("Extra");
}
+ (const char *)origin {
    return "category";
}
- (int)extra {
    return [self depth] * 10;
}
@end
