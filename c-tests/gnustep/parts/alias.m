// In a module of its own: under gnustep-1.9, clang loses the aliases of a module that also calls
// class_registerAlias_np.

#include "TestRoot.h"

@interface Widget : TestRoot
@end

@implementation Widget
@end

@compatibility_alias Gadget Widget;
