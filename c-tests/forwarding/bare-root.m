// With no method, no hook and no forwarding in the root class, a send follows the dialect:
// GNUstep's answers zero, and the others stop with the class and the selector.

#include "sending.h"

ROOT_CLASS
@interface Bare {
    Class isa;
}
@end

@implementation Bare
@end

int main(void) {
    id bare = class_createInstance(objc_getClass("Bare"), 0);
#if ABI_GNUSTEP
    CHECK_EQ(send_int(bare, @selector(speak)), 0);
#else
    CHECK_ABORTS(FATAL "Bare.*speak", send_int(bare, @selector(speak)));
    CHECK_ABORTS(FATAL "Bare.*speak", send_int((id)objc_getClass("Bare"), @selector(speak)));
#endif
    object_dispose(bare);
    return 0;
}
