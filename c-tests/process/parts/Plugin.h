#include "TestRoot.h"

@interface Plugin : TestRoot
- (int)edition;
@end

@interface TestRoot (FromPlugin)
- (const char *)greeting;
@end
