// Defines no symbol that any other file refers to.

#include "linked.h"

@interface Library (Extra)
@end

@implementation Library (Extra)
+ (void)load {
    note("category");
}
- (int)extra {
    return 2;
}
@end
