// As on a Mac, an observer of notifications need not remove itself before it dies.
//
// abi: foundation

#import "parts/mortal.h"

static int heard;

@interface Listener : Mortal
@end

@implementation Listener
- (void)hear:(UNUSED NSNotification *)notification {
    heard++;
}
@end

static void observe(NSNotificationCenter *center, id listener) {
    [center addObserver:listener selector:@selector(hear:) name:@"ping" object:nil];
}

static int removals;

@interface CountingCenter : NSNotificationCenter
@end

@implementation CountingCenter
- (void)removeObserver:(id)observer name:(NSString *)name object:(id)sender {
    removals++;
    [super removeObserver:observer name:name object:sender];
}
@end

// What is left after a partial removal goes at death, and no subclass is shown the dead observer.
static void check_partial_removal(void) {
    NSNotificationCenter *center = [CountingCenter new];
    KEPT id first = [NSObject new], second = [NSObject new];
    void (^post)(void) = ^{
        heard = 0;
        [center postNotificationName:@"ping" object:first];
        [center postNotificationName:@"ping" object:second];
    };
    @autoreleasepool {
        KEPT id listener = [Listener new];
        [center addObserver:listener selector:@selector(hear:) name:@"ping" object:first];
        [center addObserver:listener selector:@selector(hear:) name:@"ping" object:second];
        [center addObserver:listener selector:@selector(hear:) name:nil object:second];
        [center removeObserver:listener name:@"ping" object:first];
        objc_removeAssociatedObjects(listener);
        post();
        CHECK_EQ(heard, 2);
    }
    UNUSED KEPT id stranger = [Listener new];
    post();
    CHECK(heard == 0 && removals == 1);
}

int main(void) {
    STEP(check_partial_removal());
    @autoreleasepool {
        NSArray *centers = @[ [NSNotificationCenter defaultCenter], [NSNotificationCenter new] ];
        @autoreleasepool {
            KEPT id stays = [Listener new];
            @autoreleasepool {
                KEPT id goes = [Listener new];
                for (id center in centers) {
                    observe(center, stays);
                    observe(center, goes);
                }
            }
            // A new object at the dead one's address is no observer.
            UNUSED KEPT id stranger = [Listener new];
            for (id center in centers) {
                [center postNotificationName:@"ping" object:nil];
            }
            CHECK_EQ(heard, 2);
        }

        // The centre may die first.
        STEP(KEPT id listener = [Listener new]; @autoreleasepool { observe([NSNotificationCenter new], listener); });
    }
}
