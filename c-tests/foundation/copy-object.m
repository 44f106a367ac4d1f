// NSCopyObject gives a copy that owns its strong ivars, and whose weak ones are zeroed.
//
// abi: foundation

#import <Foundation/Foundation.h>

#include "check.h"

@interface Cell : NSObject <NSCopying> {
  @public
    id pair[2];
}
@property id badge;
@property(weak) id target;
@end

@implementation Cell
- (id)copyWithZone:(NSZone *)zone {
    return (__bridge_transfer id)CAST(void *(*)(id, NSUInteger, NSZone *), NSCopyObject)(self, 0, zone);
}
@end

@interface FancyCell : Cell
@property id frame;
@end

@implementation FancyCell
@end

int main(void) {
    __weak id badge, frame, second;
    FancyCell *copy;
    @autoreleasepool {
        id target = [NSObject new];
        FancyCell *cell = [FancyCell new];
        badge = cell.badge = [NSObject new];
        frame = cell.frame = [NSObject new];
        second = cell->pair[1] = [NSObject new];
        cell.target = target;
        copy = [cell copy];
        CHECK(copy.target == target);
    }
    @autoreleasepool {
        CHECK(badge && frame && second);
        CHECK(copy.badge == badge && copy.frame == frame && copy->pair[1] == second);
        CHECK(copy.target == nil);
        copy = nil;
    }
    CHECK(!badge && !frame && !second);
}
