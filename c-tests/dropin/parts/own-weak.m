// Uses the parts of gnustep-base 1.31 that rest on its own weak-reference functions.

#import <Foundation/Foundation.h>

@interface Listener : NSObject
@end

@implementation Listener
- (void)hear:(NSNotification *)note {
    puts("heard");
}
- (void)dealloc {
    puts("deallocated");
    [super dealloc];
}
@end

int main(void) {
    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    NSNotificationCenter *center = [NSNotificationCenter defaultCenter];
    NSPointerArray *array = [[NSPointerArray weakObjectsPointerArray] retain];
    Listener *listener = [Listener new];
    IMP release = [NSObject instanceMethodForSelector:@selector(release)];

    [center addObserver:listener selector:@selector(hear:) name:@"ping" object:nil];
    printf("an observer's count is %d\n", (int)[listener retainCount]);
    [center postNotificationName:@"ping" object:nil];
    // Growing moves the array's weak variables with realloc.
    for (int count = 0; count < 1000; count++) {
        [array addPointer:listener];
    }
    [pool release];

    pool = [NSAutoreleasePool new];
    [listener release];
    [center postNotificationName:@"ping" object:nil];
    printf("%d of %d are left\n", (int)[[array allObjects] count], (int)[array count]);
    printf("-release is %s\n",
           release == [NSObject instanceMethodForSelector:@selector(release)] ? "unchanged" : "new");
    [array release];
    [pool release];
    return 0;
}
