#include "Plugin.h"

@implementation Plugin
+ (void)load {
    note("load");
}

- (int)edition {
    return 1;
}
@end

@implementation TestRoot (FromPlugin)
- (const char *)greeting {
    return "hello";
}
@end
