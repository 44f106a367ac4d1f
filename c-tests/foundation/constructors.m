// As on a Mac, +load and then constructor functions can use every class and category of the image.
//
// abi: foundation
// with: later-file.m

#import <Foundation/Foundation.h>

#include "check.h"

@interface NSString (Later)
+ (NSString *)greeting;
- (NSString *)shouted;
@end

static void use_later_file(const char *event) {
    @autoreleasepool {
        CHECK([[[NSClassFromString(@"Later") greeting] shouted] isEqual:@"HELLO"]);
        note("%s", event);
    }
}

@interface Earlier : NSObject
@property int value;
@end

@implementation Earlier
+ (void)load {
    use_later_file("first-load");
}
@end

__attribute__((constructor(101))) static void with_priority(void) {
    use_later_file("priority");
}

__attribute__((constructor)) static void plain(void) {
    Earlier *object = [Earlier new];
    object.value = 3;
    CHECK_EQ(object.value, 3);
    use_later_file("constructor");
}

int main(void) {
    CHECK_NOTES("first-load class-load category-load priority constructor");
}
