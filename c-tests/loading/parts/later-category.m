// Linked after the test's own file.

#include "Greeter.h"

@implementation Greeter (Later)
- (const char *)contested {
    return "later";
}
@end
