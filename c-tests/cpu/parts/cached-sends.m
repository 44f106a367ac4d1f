// Makes as many cached sends as its argument says.

#include <objc/runtime.h>
#include <stdlib.h>

__attribute__((objc_root_class))
@interface Receiver {
    Class isa;
}
@end

@implementation Receiver
- (void)touch {
}
@end

int main(int count, char **arguments) {
    Receiver *receiver = class_createInstance(objc_getClass("Receiver"), 0);
    for (int left = atoi(arguments[count - 1]); left > 0; left--) {
        [receiver touch];
    }
}
