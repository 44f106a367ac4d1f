// A Protocol can be held, compared, copied and described like any other object.
//
// abi: foundation

#import "parts/mortal.h"

@protocol Local
@end

@interface NSObject (Wrapping)
@end

@implementation NSObject (Wrapping)
- (NSArray *)inArray {
    return @[ self ];
}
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
        CHECK([copying isKindOfClass:[NSObject class]] && ![copying isProxy]);
        CHECK([copying isMemberOfClass:objc_getClass("Protocol")]);
        CHECK([copying respondsToSelector:@selector(inArray)] && [copying inArray][0] == copying);
        CHECK([copying performSelector:@selector(self)] == copying);
        CHECK([[copying debugDescription] isEqual:[copying description]]);
        CHECK(![copying respondsToSelector:@selector(count)]);
        CHECK_RAISES(NSInvalidArgumentException, [copying count]);

        NSHashTable *table = [NSHashTable weakObjectsHashTable];
        [table addObject:copying];
        __weak id weak = copying;
        CHECK([table containsObject:byName] && weak == copying);
    }
}
