// +load finds categories attached and a pool in place, and runs before C constructors. The +load
// methods of an image that it opens wait until it has returned.
//
// abi: apple
// plugin: nested.m

#include "TestRoot.h"

static BOOL freed;

@interface Early : TestRoot
@end

@interface Early (Extra)
- (const char *)greeting;
@end

@implementation Early
+ (void)load {
    note("%s", [[[self new] autorelease] greeting]);
    open_plugin("nested");
    CHECK(objc_lookUpClass("Nested"));
    note("opened");
}
- (void)dealloc {
    freed = YES;
    [super dealloc];
}
@end

@implementation Early (Extra)
+ (void)load {
    note("category");
}
- (const char *)greeting {
    return [@"hello" UTF8String];
}
@end

// The earliest priority that a program may use.
__attribute__((constructor(101))) static void construct(void) {
    CHECK(freed);
    note("constructor");
}

int main(void) {
    CHECK_NOTES("hello opened nested category constructor");
    return 0;
}
