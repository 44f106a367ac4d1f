#include <objc/NSObject.h>

@interface Unlinked : NSObject
@end

@implementation Unlinked
- (int)answer {
    return 42;
}
@end

int unlinked_answer(void) {
    return [[Unlinked new] answer];
}
