// Hooks -[NSString uppercaseString] in any Foundation program, without rebuilding it:
//
//   gcc -shared $(gnustep-config --objc-flags) $(pkg-config --cflags libobjc) \
//       hook-uppercase.m -o hook-uppercase.so $(pkg-config --libs libobjc) -lgnustep-base
//   LD_PRELOAD=$PWD/hook-uppercase.so objc-run PROGRAM
#import <Foundation/Foundation.h>
#include <objc/runtime.h>

static NSString *(*original)(NSString *, SEL);

static NSString *uppercaseAndExclaim(NSString *self, SEL _cmd) {
    return [original(self, _cmd) stringByAppendingString:@"!"];
}

@implementation NSString (HookUppercase)
+ (void)load {
    SEL selector = @selector(uppercaseString);
    const char *types = method_getTypeEncoding(class_getInstanceMethod(self, selector));
    IMP replaced = class_replaceMethod(self, selector, (IMP)uppercaseAndExclaim, types);
    original = (NSString * (*)(NSString *, SEL)) replaced;
}
@end
