// With a nil self, a send to super does the same whether or not the method is cached.

#include "TestRoot.h"

@interface Parent : TestRoot
@end

@implementation Parent
- (int)answer {
    return 42;
}
@end

@interface Child : Parent
@end

@implementation Child
- (int)answerAs:(id)other {
    self = other;
    return [super answer];
}
@end

int main(void) {
    // The GNU runtimes test for nil here, and Apple's does not.
    int expected = ABI_APPLE ? 42 : 0;
    Child *child = [Child new];
    CHECK_EQ([child answerAs:nil], expected);
    CHECK_EQ([child answerAs:child], 42);
    CHECK_EQ([child answerAs:nil], expected);
    [child release];
}
