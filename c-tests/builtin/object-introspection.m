// NSObject answers questions about its class, methods, protocols and identity.
//
// abi: apple

#include "TestRoot.h"
#include "sending.h"

@protocol Flying
@end

@protocol Swimming
@end

@interface Bird : NSObject <Flying>
@end

@implementation Bird
+ (int)wings {
    return 2;
}
- (int)sing {
    return 3;
}
@end

@interface Robin : Bird
@end

@implementation Robin
@end

static void check_classes(Robin *robin) {
    CHECK_EQ([robin self], robin);
    CHECK_EQ([robin class], objc_getClass("Robin"));
    CHECK_EQ([Robin class], objc_getClass("Robin"));
    CHECK_EQ([Robin self], objc_getClass("Robin"));
    CHECK_EQ([robin superclass], [Bird class]);
    CHECK_EQ([Robin superclass], [Bird class]);
    CHECK_EQ([NSObject superclass], Nil);
    CHECK(![robin isProxy]);

    CHECK([robin isKindOfClass:[Robin class]]);
    CHECK([robin isKindOfClass:[NSObject class]]);
    CHECK(![robin isKindOfClass:[TestRoot class]]);
    CHECK([robin isMemberOfClass:[Robin class]]);
    CHECK(![robin isMemberOfClass:[Bird class]]);
    CHECK([Robin isSubclassOfClass:[Robin class]]);
    CHECK([Robin isSubclassOfClass:[Bird class]]);
    CHECK(![Bird isSubclassOfClass:[Robin class]]);

    // A class is an instance of its metaclass, whose chain ends in the root class.
    CHECK(![Robin isKindOfClass:[Bird class]]);
    CHECK([Robin isKindOfClass:metaclass_of([Bird class])]);
    CHECK([Robin isKindOfClass:[NSObject class]]);
    CHECK([Robin isMemberOfClass:metaclass_of([Robin class])]);
}

static void check_methods(Robin *robin) {
    CHECK([robin respondsToSelector:@selector(sing)]);
    CHECK(![robin respondsToSelector:@selector(wings)]);
    CHECK([Robin respondsToSelector:@selector(wings)]);
    CHECK(![Robin respondsToSelector:@selector(sing)]);
    CHECK([Robin instancesRespondToSelector:@selector(sing)]);
    CHECK(![Robin instancesRespondToSelector:@selector(wings)]);

    IMP sing = [robin methodForSelector:@selector(sing)];
    CHECK_EQ(call_int(sing, robin, @selector(sing)), 3);
    CHECK_EQ([Robin instanceMethodForSelector:@selector(sing)], sing);
    IMP wings = [Robin methodForSelector:@selector(wings)];
    CHECK_EQ(call_int(wings, [Robin class], @selector(wings)), 2);
}

static void check_protocols(Robin *robin) {
    CHECK([robin conformsToProtocol:@protocol(Flying)]);
    CHECK([Robin conformsToProtocol:@protocol(Flying)]);
    CHECK([robin conformsToProtocol:@protocol(NSObject)]);
    CHECK(![robin conformsToProtocol:@protocol(Swimming)]);
}

int main(void) {
    Robin *robin = [Robin new];
    Robin *other = [Robin new];
    check_classes(robin);
    check_methods(robin);
    check_protocols(robin);

    CHECK([robin isEqual:robin]);
    CHECK(![robin isEqual:other]);
    CHECK(![robin isEqual:nil]);
    NSUInteger hash = [robin hash];
    CHECK(hash != [other hash]);
    CHECK_EQ([[robin retain] hash], hash);

    [robin release];
    [robin release];
    [other release];
    return 0;
}
