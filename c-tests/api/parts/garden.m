// A plug-in with two classes.

#include "TestRoot.h"

@interface Rose : TestRoot
@end

@implementation Rose
@end

@interface Tulip : TestRoot
@end

@implementation Tulip
@end
