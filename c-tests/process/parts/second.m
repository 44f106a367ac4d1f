// Defines the same class as first.m.

#include "Plugin.h"

@implementation Plugin
- (int)edition {
    return 2;
}
@end
