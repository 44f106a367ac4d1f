// The built-in NSException, and the one that an unrecognized selector raises.
//
// abi: apple

#include <objc/NSObject.h>

#include "check.h"

@interface Person : NSObject
@end

@implementation Person
@end

@interface Person (Missing)
- (void)speak;
+ (void)gather;
@end

static void raising(void) {
    NSException *made = [NSException exceptionWithName:@"Jam" reason:@"out of paper" userInfo:nil];
    @try {
        [made raise];
    } @catch (NSException *caught) {
        CHECK_EQ(caught, made);
        CHECK([[caught name] isEqual:@"Jam"]);
        note("%s", [[caught reason] UTF8String]);
    }
    CHECK_NOTES("out of paper");
    CHECK_ABORTS("uncaught exception 'Jam', reason: 'out of paper'", [made raise]);
}

static void unrecognized(Person *person) {
    @try {
        [person speak];
    } @catch (NSException *caught) {
        char reason[128];
        snprintf(reason, sizeof reason,
                 "-[Person speak]: unrecognized selector sent to instance %p", person);
        CHECK_STR([[caught reason] UTF8String], reason);
        note("%s", [[caught name] UTF8String]);
    }
    @try {
        [Person gather];
    } @catch (NSException *caught) {
        CHECK_MATCHES([[caught reason] UTF8String], "^\\+\\[Person gather\\]: unrecognized selector");
        note("%s", [[caught name] UTF8String]);
    }
    CHECK_NOTES("NSInvalidArgumentException NSInvalidArgumentException");

    CHECK_ABORTS("\\*\\*\\* Terminating app due to uncaught exception 'NSInvalidArgumentException', "
                 "reason: '-\\[Person speak\\]: unrecognized selector sent to instance 0x[0-9a-f]+'",
                 [person speak]);
}

int main(void) {
    @autoreleasepool {
        raising();
        unrecognized([[Person new] autorelease]);
    }
}
