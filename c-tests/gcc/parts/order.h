// Classes whose definitions are spread over the order-*.m modules.

#include <objc/Object.h>
#include <objc/runtime.h>

#include "check.h"

@interface Base : Object
+ (const char *)origin;
- (int)depth;
@end

@interface Base (Extra)
- (int)extra;
@end

@interface Derived : Base
@end

// The class of string literals.
@interface Text : Base {
@public
    char *bytes;
    unsigned int length;
}
@end

Text *greeting(void);
