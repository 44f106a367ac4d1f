// The platform headers and macros that Mac source takes for granted are there after Foundation.
//
// abi: foundation

#import <Foundation/Foundation.h>
#import <objc/NSObject.h>

#include "check.h"

#if OBJC_API_VERSION < 2 || !TARGET_OS_LINUX || TARGET_OS_IPHONE || TARGET_OS_MAC
#error "the wrong system"
#endif
#if TARGET_CPU_X86_64 + TARGET_CPU_ARM64 + TARGET_CPU_ARM != 1 || !TARGET_RT_LITTLE_ENDIAN
#error "the wrong CPU"
#endif
#if __MAC_10_9 >= __MAC_10_15 || __IPHONE_13_0 != 130000 || __MAC_OS_X_VERSION_MIN_REQUIRED != 1070
#error "the wrong versions"
#endif

NS_HEADER_AUDIT_BEGIN(nullability, sendability)
API_AVAILABLE_BEGIN(macos(10.12), ios(10.0))

typedef NSString *Colour NS_TYPED_EXTENSIBLE_ENUM NS_SWIFT_NAME(Paint.Colour);
FOUNDATION_EXTERN NSErrorDomain const PaintErrorDomain;
typedef NS_ERROR_ENUM(PaintErrorDomain, PaintError) { PaintErrorDry = -1 };
NS_ERROR_ENUM(PaintErrorDomain){PaintErrorSpilt = 2};
typedef NS_CLOSED_ENUM(uint8_t, Finish) {
    FinishMatt NS_ENUM_AVAILABLE_IOS(8_0),
    FinishGloss API_UNAVAILABLE(watchos)
};

NS_CLASS_AVAILABLE_IOS(7_0) NS_SWIFT_SENDABLE NS_EXTENSION_UNAVAILABLE("no")
@interface Paint : NSObject
@property(NS_NONATOMIC_IOSONLY, copy) NSDictionary<NSErrorUserInfoKey, id> *notes;
- (int)apply:(NS_NOESCAPE int (^)(void))brush NS_REQUIRES_SUPER NS_SWIFT_ASYNC_NAME(apply());
- (void)old __deprecated_msg("use -apply:") API_DEPRECATED("no", macos(10.0, API_TO_BE_DEPRECATED));
@end

API_AVAILABLE_END
NS_HEADER_AUDIT_END(nullability, sendability)

@implementation Paint
- (int)apply:(NS_NOESCAPE int (^)(void))brush {
    return brush();
}
- (void)old {
}
@end

// glibc's macro __nonnull((1)) keeps its meaning beside the keyword of that name.
#include <glob.h>
#include <libintl.h>
void takes_text(const char *text) __nonnull((1));
typedef id __nonnull (^Maker)(id __nullable first, id _Nonnull (*_Nonnull second)(int));

NS_INLINE int twice(int value, __unused int ignored) {
    return 2 * value;
}

int main(void) {
    CHECK_EQ(sizeof(PaintError), sizeof(NSInteger));
    CHECK_EQ(sizeof(Finish), 1);
    CHECK_EQ(TARGET_RT_64_BIT, sizeof(void *) == 8);
    if (@available(macOS 11, *)) {
        CHECK_EQ([[Paint new] apply:^{ return twice(PaintErrorSpilt, 0); }], 4);
    } else {
        FAIL("@available chose the branch for old systems");
    }
}
