// The bundle that tour.m loads. NSBundle learns its classes from the runtime's load callback.
#import <Foundation/Foundation.h>

@interface Greeter : NSObject
@end

@implementation Greeter
+ (void)load {
    puts("Greeter loaded");
}

- (NSString *)description {
    return @"a greeter";
}
@end

@implementation NSString (FromTheBundle)
- (NSString *)shouted {
    return [[self uppercaseString] stringByAppendingString:@"!"];
}
@end
