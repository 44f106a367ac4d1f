// A message that is forwarded in a circle ends in a report, not a hang or a stack overflow.
//
// abi: apple gnustep

#include <objc/hooks.h>

#include "TestRoot.h"

@interface Passer : TestRoot
@property(assign) id next;
@end

@implementation Passer
- (id)forwardingTargetForSelector:(SEL)UNUSED selector {
    return self.next;
}
@end

@interface Passer (Missing)
- (int)buck;
@end

@interface Taker : TestRoot
@end

@implementation Taker
- (int)buck {
    return 42;
}
@end

#if ABI_GNUSTEP
static id ask_receiver(id receiver, SEL selector) {
    return [receiver forwardingTargetForSelector:selector];
}
#endif

int main(void) {
#if ABI_GNUSTEP
    objc_proxy_lookup = ask_receiver;
#endif
    Passer *chain[20];
    id taker = [Taker new];
    for (size_t i = 0; i < COUNT_OF(chain); i++) {
        chain[i] = [Passer new];
        chain[i].next = i == 0 ? taker : chain[i - 1];
    }
    // A long chain is not a circle.
    CHECK_EQ([chain[COUNT_OF(chain) - 1] buck], 42);

    chain[0].next = chain[2];
    CHECK_ABORTS("Passer.*buck|buck.*Passer", [chain[5] buck]);
#if ABI_APPLE
    chain[0].next = chain[0];
    CHECK_ABORTS("Passer.*buck|buck.*Passer", [chain[0] buck]);
#endif

    for (size_t i = 0; i < COUNT_OF(chain); i++) {
        [chain[i] release];
    }
    [taker release];
}
