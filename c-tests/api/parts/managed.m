// A class whose ivars' ownership the compiler records.

#include "TestRoot.h"

@interface Managed : TestRoot
@end

@implementation Managed {
    __strong id strongOne;
    __weak id weakOne;
    __unsafe_unretained id plainOne;
    __strong id strongTwo;
}
@end
