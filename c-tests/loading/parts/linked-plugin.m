#include "linked.h"

@interface Plugin : Library
@end

@implementation Plugin
- (int)count {
    return [super count] + 100;
}
@end
