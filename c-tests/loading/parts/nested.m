// A plug-in that is opened from within a +load.

#include "TestRoot.h"

@interface Nested : TestRoot
@end

@implementation Nested
+ (void)load {
    note("nested");
}
@end
