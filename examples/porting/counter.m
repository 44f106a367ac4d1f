// A class in the style of a Mac library, which compiles as it stands.

#import <Foundation/Foundation.h>
#import <os/lock.h>

NS_ASSUME_NONNULL_BEGIN

NS_SWIFT_NAME(Counter) API_AVAILABLE(macos(10.12), ios(10.0))
@interface EXCounter : NSObject
- (SInt32)add:(NS_NOESCAPE SInt32 (^)(void))amount;
@end

NS_ASSUME_NONNULL_END

@implementation EXCounter {
    os_unfair_lock _lock;
    SInt32 _total;
}

- (SInt32)add:(NS_NOESCAPE SInt32 (^)(void))amount {
    os_unfair_lock_lock(&_lock);
    SInt32 total = _total += amount();
    os_unfair_lock_unlock(&_lock);
    return total;
}

@end

int main(void) {
    EXCounter *counter = [EXCounter new];
    [counter add:^{ return 40; }];
    printf("%d on %s\n", [counter add:^{ return 2; }], TARGET_OS_LINUX ? "Linux" : "a Mac");
}
