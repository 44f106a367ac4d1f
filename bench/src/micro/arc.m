// The one file compiled with ARC: the compiler must emit both sides of the return handshake.
#include "harness.h"
#include "root.h"

@interface Holder : Root {
  @public
    Item *item;
}
- (Item *)item;
@end

@implementation Holder
- (Item *)item {
    return item;
}
@end

static void return_and_claim(long count) {
    long before = deaths;
    @autoreleasepool {
        Holder *holder = [Holder new];
        holder->item = [Item new];
        __unsafe_unretained Item *expected = holder->item;
        for (long i = 0; i < count; i++) {
            __attribute__((objc_precise_lifetime)) Item *claimed = [holder item];
            CHECK(claimed == expected);
        }
    }
    CHECK(deaths == before + 2);
}
CASE(claim, "arc-return", .run = return_and_claim)
