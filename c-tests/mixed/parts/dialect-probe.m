// Says which dialect its calls meet. Each copy of this file is given its own PROBE name.

#include <objc/runtime.h>

@interface PROBE {
    Class isa;
}
@end

@implementation PROBE
@end

static volatile const char *answer;

const char *name_of_nil(void) {
    answer = (object_getClassName)(nil);
    return (const char *)answer;
}
