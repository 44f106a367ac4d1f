// A @"" literal is an immortal object, whether the compiler stored it as ASCII or as UTF-16.
//
// abi: apple
// plugin: literal.m

#include "TestRoot.h"

int main(void) {
    @autoreleasepool {
        CHECK_STR([@"" UTF8String], "");
        CHECK_EQ([@"" length], 0);
        CHECK_STR([@"plain" UTF8String], "plain");
        CHECK_EQ([@"plain" length], 5);

        // Lengths are in UTF-16 units.
        CHECK_STR([@"naïve €" UTF8String], "naïve €");
        CHECK_EQ([@"naïve €" length], 7);
        CHECK_STR([@"𝄞" UTF8String], "𝄞");
        CHECK_EQ([@"𝄞" length], 2);
        CHECK_EQ([@"a\0b" length], 3);

        CHECK(![@"plain" isEqual:@"plane"]);
        CHECK(![@"plain" isEqual:@"plainer"]);
        CHECK(![@"a\0b" isEqual:@"a\0c"]);
        CHECK(![@"plain" isEqual:nil]);
        CHECK(![@"plain" isEqual:[[NSObject new] autorelease]]);
        CHECK([@"plain" isKindOfClass:[NSObject class]]);

        NSString *const *twins = dlsym(open_plugin("literal"), "twins");
        CHECK(twins[0] != (id)@"plain");
        CHECK([twins[0] isEqual:@"plain"]);
        CHECK_EQ([twins[0] hash], [@"plain" hash]);
        CHECK([twins[1] isEqual:@"naïve €"]);

        NSString *literal = @"plain";
        CHECK_EQ([literal retain], literal);
        [literal release];
        [literal release];
        [literal autorelease];
    }
    CHECK_STR([@"plain" UTF8String], "plain");
    return 0;
}
