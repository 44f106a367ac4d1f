#include "TestRoot.h"

@interface Announcer : TestRoot
@end

@implementation Announcer
+ (void)load {
    setenv("ANNOUNCED", "1", 1);
}
@end
