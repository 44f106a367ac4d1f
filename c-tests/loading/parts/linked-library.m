#include "linked.h"

@implementation Library
+ (void)load {
    note("library");
}
- (int)count {
    return 1;
}
@end

void need_library(void) {
}
