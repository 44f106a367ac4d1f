// Exceptions from Foundation's frames to ours, and from ours to Foundation's.

#import "cases.h"

@interface Mishap : NSException
@property int code;
@end

@implementation Mishap
@end

@interface Grumbler : NSObject
@property int complaints;
@end

@implementation Grumbler
- (void)grumble:(NSNotification *)notification {
    self.complaints++;
    @throw [NSException exceptionWithName:@"Grumble" reason:@"expected by the test" userInfo:nil];
}
@end

static void thrown_by_foundation(void) {
    @try {
        [@[] objectAtIndex:1];
    } @catch (Mishap *wrong) {
        note("wrong");
    } @catch (NSException *exception) {
        note("%s", exception.name.UTF8String);
    } @finally {
        note("finally");
    }
    CHECK_NOTES("NSRangeException finally");

    @try {
        [(id)@1 grumble:nil];
    } @catch (NSException *exception) {
        note("%s", exception.name.UTF8String);
    }
    CHECK_NOTES("NSInvalidArgumentException");
}

static void thrown_through_foundation(void) {
    @try {
        [@[ @7 ] enumerateObjectsUsingBlock:^(id number, UNUSED NSUInteger i, UNUSED BOOL *stop) {
            Mishap *mishap = [[Mishap alloc] initWithName:@"Mishap" reason:@"none" userInfo:nil];
            mishap.code = [number intValue];
            @throw mishap;
        }];
    } @catch (Mishap *mishap) {
        note("%d", mishap.code);
    }
    CHECK_NOTES("7");
}

// The notification centre catches what an observer throws, logs it and goes on.
static void caught_by_foundation(void) {
    NSNotificationCenter *centre = [NSNotificationCenter defaultCenter];
    Grumbler *grumbler = [Grumbler new];
    [centre addObserver:grumbler selector:@selector(grumble:) name:@"News" object:nil];
    [centre postNotificationName:@"News" object:nil];
    [centre removeObserver:grumbler];
    CHECK_EQ(grumbler.complaints, 1);
}

void test_exceptions(void) {
    thrown_by_foundation();
    thrown_through_foundation();
    caught_by_foundation();
}
