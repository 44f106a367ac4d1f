#import <Foundation/Foundation.h>

#if !__has_feature(objc_arc)
#error "the target did not bring its flags"
#endif

const char *name_of_class(id object);
NSString *doubled(NSString *text);

int main(void) {
    @autoreleasepool {
        NSString * (^describe)(id) = ^(id object) {
            return doubled(@(name_of_class(object)));
        };
        puts(describe([NSObject new]).UTF8String);
    }
}
