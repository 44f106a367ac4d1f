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

int main(void) {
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
