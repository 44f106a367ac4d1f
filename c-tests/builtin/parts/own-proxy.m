// Defines a class with the name of a built-in one.

#include "sending.h"

ROOT_CLASS
@interface NSProxy {
    Class isa;
}
@end

@implementation NSProxy
+ (int)ownMark {
    return 7;
}
@end

int main(void) {
    printf("%d\n", send_int((id)objc_getClass("NSProxy"), @selector(ownMark)));
    return 0;
}
