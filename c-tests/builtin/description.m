// Objects and classes describe themselves, and -debugDescription sends -description.
//
// abi: apple

#include <objc/NSObject.h>

#include "check.h"

@interface Labelled : NSObject
@end

@implementation Labelled
- (NSString *)description {
    return [[super description] length] > 0 ? @"label" : nil;
}
@end

int main(void) {
    @autoreleasepool {
        NSObject *plain = [[NSObject new] autorelease];
        char expected[64];
        snprintf(expected, sizeof expected, "<NSObject: %p>", (void *)plain);
        CHECK_STR([plain.description UTF8String], expected);
        CHECK_STR([plain.debugDescription UTF8String], expected);
        CHECK_STR([[[[Labelled new] autorelease] debugDescription] UTF8String], "label");
        CHECK_STR([[Labelled debugDescription] UTF8String], "Labelled");
        CHECK_MATCHES([[[[NSProxy alloc] autorelease] description] UTF8String], "^<NSProxy: 0x");
        CHECK_STR([[@"text" description] UTF8String], "text");
        CHECK_EQ([[NSException exceptionWithName:@"a" reason:@"why" userInfo:nil] description], @"why");
    }
}
