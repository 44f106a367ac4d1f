// Sends one message several times, so that the last sends come from the cache.

#include <objc/runtime.h>

__attribute__((objc_root_class))
@interface Receiver {
    Class isa;
}
@end

@implementation Receiver
- (void)touch {
}
@end

static volatile int sends = 5;

int main(void) {
    Receiver *receiver = class_createInstance(objc_getClass("Receiver"), 0);
    for (int left = sends; left > 0; left--) {
        [receiver touch];
    }
}
