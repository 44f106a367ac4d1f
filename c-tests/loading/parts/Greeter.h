#include "TestRoot.h"

// Replacing a class's own method is the point of these categories.
#ifdef __clang__
#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"
#endif

@protocol Polite
@end

@interface Greeter : TestRoot
+ (const char *)origin;
- (const char *)contested;
@end

@interface Greeter (Later)
@end
