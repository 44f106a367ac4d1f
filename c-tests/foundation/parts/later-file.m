// Defines what constructors.m uses before this file's own constructors have run.

#import <Foundation/Foundation.h>

#include "check.h"

@interface Later : NSObject
@end

@implementation Later
+ (void)load {
    note("class-load");
}
+ (NSString *)greeting {
    return @"hello";
}
@end

@implementation NSString (Later)
+ (void)load {
    note("category-load");
}
- (NSString *)shouted {
    return [self uppercaseString];
}
@end
