// Literals, subscripts and for-in.

#import "cases.h"

void test_literals(void) {
    CHECK([@"short" isKindOfClass:[NSString class]]);
    CHECK_EQ(@"".length, 0);
    CHECK_EQ(@"caf\u00e9".length, 4);
    CHECK_STR(@("boxed").UTF8String, "boxed");
    CHECK(@(1.5).doubleValue == 1.5);

    NSArray *numbers = @[ @1, @2, @(3 + 4) ];
    int sum = 0;
    for (NSNumber *number in numbers) {
        sum += number.intValue;
    }
    CHECK_EQ(sum, 10);

    NSMutableDictionary *table = [@{@"numbers" : numbers, @"yes" : @YES} mutableCopy];
    table[@"object"] = [Tracked new];
    [table[@"object"] checkAlive];
    CHECK([table[@"numbers"][2] isEqual:@7]);
    CHECK([table[@"yes"] boolValue]);
}
