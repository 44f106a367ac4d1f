// The one file compiled with ARC: the compiler must emit both halves of the return handshake.
#include "harness.h"
#include "root.h"

@interface Holder : Root {
  @public
    Item *held;
}
- (Item *)held;
@end

@implementation Holder
- (Item *)held {
    return held;
}
@end

static void return_and_claim(long count) {
    long before = deaths;
    @autoreleasepool {
        Holder *holder = [Holder new];
        holder->held = [Item new];
        __unsafe_unretained Item *expected = holder->held;
        for (long i = 0; i < count; i++) {
            __attribute__((objc_precise_lifetime)) Item *claimed = [holder held];
            CHECK(claimed == expected);
        }
    }
    CHECK(deaths == before + 2);
}
CASE(claim, "arc-return", .run = return_and_claim)
