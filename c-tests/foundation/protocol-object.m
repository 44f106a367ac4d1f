// A Protocol can be held, compared, copied and described like any other object.
//
// abi: foundation

#import "parts/mortal.h"

@protocol Local
@end

int main(void) {
    @autoreleasepool {
        id copying = @protocol(NSCopying), byName = NSProtocolFromString(@"NSCopying");
        NSArray *protocols = @[ @protocol(Local), copying ];
        CHECK_EQ([protocols indexOfObject:byName], 1);
        CHECK(![protocols containsObject:@protocol(NSCoding)] && ![protocols containsObject:@"Local"]);
        CHECK(![@[ @"text", @1, @[], [NSDate date] ] containsObject:copying]);
        CHECK([[NSSet setWithObjects:copying, byName, @protocol(Local), nil] count] == 2);
        CHECK([@{copying : @"found"}[byName] isEqual:@"found"]);
        CHECK_MATCHES(protocols.description.UTF8String, "Protocol: Local");
        CHECK_MATCHES(([[NSString stringWithFormat:@"%@", copying] UTF8String]), "NSCopying");
        CHECK([copying isKindOfClass:objc_getClass("Protocol")]);
        CHECK(![copying isKindOfClass:[NSString class]]);

        NSHashTable *table = [NSHashTable weakObjectsHashTable];
        [table addObject:copying];
        __weak id weak = copying;
        CHECK([table containsObject:byName] && weak == copying);
    }
}
