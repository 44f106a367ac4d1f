// An object that counts its live instances. Two are equal if they have the same nonzero number.

#import <Foundation/Foundation.h>
#import <objc/runtime.h>

#include "check.h"

static _Atomic int mortals;

@interface Mortal : NSObject
@property int number;
@end

@implementation Mortal
- (instancetype)init {
    mortals++;
    return [super init];
}
- (void)dealloc {
    mortals--;
}
- (NSUInteger)hash {
    return self.number ? (NSUInteger)self.number : [super hash];
}
- (BOOL)isEqual:(id)other {
    return other == self ||
           (self.number && [other isKindOfClass:[Mortal class]] && [other number] == self.number);
}
@end

// The result is not in any autorelease pool.
UNUSED NS_RETURNS_RETAINED static Mortal *mortal(int number) {
    Mortal *result = [Mortal new];
    result.number = number;
    return result;
}

// ARC may otherwise release a local variable straight after its last use.
#define KEPT __attribute__((objc_precise_lifetime))

#define CHECK_RAISES(exceptionName, ...)                   \
    do {                                                   \
        NSString *raised = nil;                            \
        @try {                                             \
            __VA_ARGS__;                                   \
        } @catch (NSException * exception) {               \
            raised = exception.name;                       \
        }                                                  \
        CHECK_STR(raised.UTF8String, #exceptionName);      \
    } while (0)

// Runs the statements in a pool, after which every Mortal must be gone.
#define STEP(...)            \
    @autoreleasepool {       \
        __VA_ARGS__;         \
    }                        \
    CHECK_EQ(mortals, 0)

// Foundation's header does not tell ARC that these functions return a retained object.
#define COPY_WITH(function, table) \
    ((__bridge_transfer id)CAST(void *(*)(id, NSZone *), function)(table, NULL))
