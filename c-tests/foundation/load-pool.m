// As on a Mac, +load runs inside an autorelease pool.
//
// abi: foundation

#import <Foundation/Foundation.h>

#include "check.h"

static __weak id autoreleased;
static BOOL was_alive;

@interface Early : NSObject
@end

@implementation Early
+ (void)load {
    __autoreleasing id object = [NSObject new];
    autoreleased = object;
    was_alive = autoreleased != nil;
}
@end

int main(void) {
    CHECK(was_alive && autoreleased == nil);
}
