#include "TestRoot.h"

@interface Made : TestRoot
@end

@interface Heir : Made
@end

@implementation Heir
@end
