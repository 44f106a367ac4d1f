// A category that replaces a method which other threads are sending.

#include "racing.h"

@implementation Target (Replacement)
- (int)version {
    return 2;
}
@end
