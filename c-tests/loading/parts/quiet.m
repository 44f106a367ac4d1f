// A plug-in with one class, for dlerror.m.

#include "TestRoot.h"

@interface Quiet : TestRoot
@end

@implementation Quiet
@end
