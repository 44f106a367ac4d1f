// Values are copied whole, an ordered set frees a member last, and the main queue is the main thread's.
//
// abi: foundation
// env: NSZombieEnabled=YES CRASH_ON_ZOMBIE=YES

#import "parts/mortal.h"

@interface Span : NSObject {
  @public
    NSRange range;
}
@end

@implementation Span
@end

static void values(void) {
    NSRect rect = NSZeroRect;
    [[NSValue valueWithRect:NSMakeRect(1, 2, 3, 4)] getValue:&rect];
    CHECK(NSEqualRects(rect, NSMakeRect(1, 2, 3, 4)));
    [[NSValue valueWithPoint:NSMakePoint(5, 6)] getValue:&rect.origin];
    [[NSValue valueWithSize:NSMakeSize(7, 8)] getValue:&rect.size];
    CHECK(NSEqualRects(rect, NSMakeRect(5, 6, 7, 8)));

    Span *span = [Span new];
    [span setValue:[NSValue valueWithRange:NSMakeRange(1, 2)] forKey:@"range"];
    CHECK(NSEqualRanges(span->range, NSMakeRange(1, 2)));
}

static void ordered_set(void) {
    NSMutableOrderedSet *set = [NSMutableOrderedSet new];
    for (int number = 1; number <= 3; number++) {
        [set addObject:mortal(number)];
    }
    STEP([set removeObjectAtIndex:1]; [set removeAllObjects]);
}

static int done = -1;

@interface Locking : NSOperation
@end

@implementation Locking
- (void)start {
    CHECK([NSThread isMainThread]);
    @synchronized(self) {
        [super start];
    }
}
- (void)main {
    @synchronized(self) {
        done++;
    }
}
@end

// Finishes within -start, as an operation that has been cancelled does.
@interface Instant : NSOperation
@property(getter=isFinished) BOOL isOver;
@end

@implementation Instant
- (BOOL)isConcurrent {
    return YES;
}
- (void)start {
    [self willChangeValueForKey:@"isFinished"];
    self.isOver = YES;
    [self didChangeValueForKey:@"isFinished"];
    CHECK([self isFinished]);
}
@end

static void instant_operation(void) {
    NSOperationQueue *queue = [NSOperationQueue new];
    [queue setSuspended:YES];
    @autoreleasepool {
        [queue addOperation:[Instant new]];
    }
    [queue setSuspended:NO];
    CHECK_EQ([queue operationCount], 0);
}

static void main_queue(void) {
    [[NSOperationQueue mainQueue] addOperations:@[ [Locking new] ] waitUntilFinished:NO];
    [[NSOperationQueue new] addOperationWithBlock:^{
        CHECK(![NSThread isMainThread]);
        for (int turn = 0; turn < 20; turn++) {
            [[NSOperationQueue mainQueue] addOperationWithBlock:^{
                CHECK([NSThread isMainThread]);
                CHECK_EQ(done++, turn);
            }];
        }
    }];
    while (done < 20) {
        [[NSRunLoop currentRunLoop] runUntilDate:[NSDate dateWithTimeIntervalSinceNow:0.01]];
    }
}

int main(void) {
    @autoreleasepool {
        values();
        ordered_set();
        instant_operation();
        main_queue();
    }
}
