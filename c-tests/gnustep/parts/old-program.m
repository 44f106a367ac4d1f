#include "TestRoot.h"

@interface Node : TestRoot
@property(strong) Node *next;
@end

@implementation Node
- (void)dealloc {
    note("dealloc");
}
@end

int main(void) {
    __weak Node *second;
    @autoreleasepool {
        Node *first = [Node new];
        first.next = [Node new];
        second = first.next;
        CHECK(second);
    }
    CHECK(!second);
    CHECK_NOTES("dealloc dealloc");
    puts("ok");
    return 0;
}
