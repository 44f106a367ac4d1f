// A library that brings a class, and a category that replaces a method.

#include "TestRoot.h"

@interface Shape : TestRoot
@end

@interface Shape (Plugin)
@end

@implementation Shape (Plugin)
- (int)inherited {
    return 0;
}
@end

@interface Plugin : TestRoot
@end

@implementation Plugin
+ (int)made {
    return 2;
}
@end
