// A second library, with a class and a category of its own.

#include "linked.h"

@interface Second : Library
@end

@implementation Second
@end

@interface Second (Extra)
@end

@implementation Second (Extra)
- (int)count {
    return 1000;
}
@end
