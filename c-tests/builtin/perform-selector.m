// -performSelector: and its kin are ordinary sends, to instances and classes, forwarding included.
//
// abi: apple

#include "TestRoot.h"

@interface Chooser : NSObject
@end

@implementation Chooser
+ (id)nothing {
    return @"class";
}
- (id)nothing {
    return self;
}
- (id)only:(id)first {
    return first;
}
- (id)skip:(id)first take:(id)second {
    note("%s", [first UTF8String]);
    return second;
}
- (id)forwardingTargetForSelector:(SEL)selector {
    return selector == @selector(length) ? @"four" : nil;
}
@end

int main(void) {
    @autoreleasepool {
        id chooser = [[Chooser new] autorelease];
        id a = @"a";
        id b = @"b";
        CHECK_EQ([chooser performSelector:@selector(nothing)], chooser);
        CHECK_EQ([chooser performSelector:@selector(only:) withObject:a], a);
        CHECK_EQ([chooser performSelector:@selector(skip:take:) withObject:a withObject:b], b);
        CHECK_NOTES("a");
        CHECK_STR([[Chooser performSelector:@selector(nothing)] UTF8String], "class");
        CHECK_EQ([chooser performSelector:@selector(length)], 4);
        CHECK_ABORTS("Chooser absent", [chooser performSelector:@selector(absent)]);
    }
    return 0;
}
