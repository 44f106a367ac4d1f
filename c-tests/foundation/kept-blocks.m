// Each method of Foundation that keeps a block keeps it for as long as it may call it.
//
// abi: foundation
// flags: -Wno-unused-parameter

#import "parts/kept.h"

#include <sys/resource.h>
#include <sys/stat.h>

static void run_until_called(void) {
    while (calls == 0) @autoreleasepool {
        [[NSRunLoop currentRunLoop] runUntilDate:[NSDate dateWithTimeIntervalSinceNow:0.01]];
    }
}

static void timers(void) {
    CHECK_KEPT(NSTimer *,
               keeper = [NSTimer timerWithTimeInterval:1 repeats:YES block:^(id timer) { CALLED; }],
               [keeper fire]);
    CHECK_KEPT(NSTimer *,
               keeper = [NSTimer scheduledTimerWithTimeInterval:0 repeats:NO block:^(id timer) { CALLED; }],
               run_until_called(); CHECK_EQ(mortals, 0));
    CHECK_KEPT(NSTimer *,
               keeper = [[NSTimer alloc] initWithFireDate:[NSDate date] interval:1 repeats:YES block:^(id timer) {
                   [timer invalidate];
                   CALLED;
               }],
               [keeper fire]; CHECK_EQ(mortals, 0));
}

static void predicates_and_sorting(void) {
    CHECK_KEPT(NSPredicate *,
               keeper = [NSPredicate predicateWithBlock:^BOOL(id object, id bindings) { return CALLED; }],
               [[keeper predicateWithSubstitutionVariables:@{}] evaluateWithObject:@1]);
    CHECK_KEPT(NSPredicate *,
               keeper = [[NSPredicate predicateWithBlock:^BOOL(id object, id bindings) { return CALLED; }] copy],
               [keeper evaluateWithObject:@1]);
    CHECK_KEPT(NSSortDescriptor *,
               keeper = [NSSortDescriptor sortDescriptorWithKey:@"self" ascending:YES
                                                     comparator:^NSComparisonResult(id a, id b) { return CALLED; }],
               [@[ @1, @2 ] sortedArrayUsingDescriptors:@[ [keeper copy] ]]);
}

@interface Caller : NSObject
@end

@implementation Caller
- (void)call:(void (^)(void))block {
    block();
}
@end

// Keeps the message that it is sent, to be passed on later.
@interface Recorder : NSProxy
@property id target;
@property NSInvocation *message;
@end

@implementation Recorder
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [self.target methodSignatureForSelector:selector];
}
- (void)forwardInvocation:(NSInvocation *)message {
    message.target = self.target;
    [message retainArguments];
    self.message = message;
}
@end

static id recorder(id target) {
    Recorder *result = [Recorder alloc];
    result.target = target;
    return result;
}

static void invocations(void) {
    CHECK_KEPT(id, [keeper = recorder([Caller new]) call:^{ CALLED; }], [[keeper message] invoke]);
    CHECK_KEPT(id,
               [keeper = recorder(@[ @1 ]) enumerateObjectsUsingBlock:^(id each, NSUInteger index, BOOL *stop) { CALLED; }],
               [[keeper message] invoke]);
    CHECK_KEPT(id,
               [keeper = recorder([Caller new]) call:nil];
               __unsafe_unretained void (^later)(void) = ^{ CALLED; };
               [[keeper message] setArgument:&later atIndex:2],
               [[keeper message] invoke]);
}

static void data(Class cls) {
    calls = 0;
    @autoreleasepool {
        KEPT id keeper = ^id(Mortal *captured) {
            return [[cls alloc] initWithBytesNoCopy:malloc(8) length:8 deallocator:^(void *bytes, NSUInteger length) {
                CALLED;
                free(bytes);
            }];
        }(mortal(42));
        overwrite_stack();
        CHECK([keeper length] == 8 && calls == 0);
    }
    CHECK(calls == 1 && mortals == 0);
}

static NSOperationQueue *suspended_queue(void) {
    NSOperationQueue *queue = [NSOperationQueue new];
    [queue setSuspended:YES];
    return queue;
}

static void drain(NSOperationQueue *queue) {
    [queue setSuspended:NO];
    [queue waitUntilAllOperationsAreFinished];
}

static void operations(void) {
    CHECK_KEPT(NSOperation *, keeper = [NSBlockOperation blockOperationWithBlock:^{ CALLED; }],
               [keeper start]);
    CHECK_KEPT(NSBlockOperation *, [keeper = [NSBlockOperation new] addExecutionBlock:^{ CALLED; }],
               [keeper start]);
    CHECK_KEPT(NSOperation *, [keeper = [NSOperation new] setCompletionBlock:^{ CALLED; }],
               [keeper start]);
    CHECK_KEPT(NSOperationQueue *, [keeper = suspended_queue() addOperationWithBlock:^{ CALLED; }],
               drain(keeper));
    CHECK_KEPT(NSOperationQueue *,
               [[NSFileCoordinator new] coordinateAccessWithIntents:@[ [NSFileAccessIntent new] ]
                                                              queue:keeper = suspended_queue()
                                                         byAccessor:^(NSError *error) { CHECK(!error && CALLED); }],
               drain(keeper));
}

static void notifications(void) {
    NSNotificationCenter *center = [NSNotificationCenter defaultCenter];
    CHECK_KEPT(id,
               keeper = [center addObserverForName:@"ping" object:nil queue:nil
                                        usingBlock:^(NSNotification *note) { CALLED; }],
               [center postNotificationName:@"ping" object:nil]; [center removeObserver:keeper]);
    // A notification that was posted before the removal still arrives.
    NSOperationQueue *queue = suspended_queue();
    CHECK_KEPT(id,
               keeper = [center addObserverForName:@"ping" object:nil queue:queue
                                        usingBlock:^(NSNotification *note) { CALLED; }],
               [center removeObserver:keeper name:@"other" object:nil];
               [center postNotificationName:@"ping" object:nil];
               [center removeObserver:keeper name:@"ping" object:nil]; drain(queue));
}

static void progress(void) {
    CHECK_KEPT(NSProgress *,
               [keeper = [NSProgress progressWithTotalUnitCount:1] setCancellationHandler:^{ CALLED; }],
               [keeper cancel]);
    CHECK_KEPT(NSProgress *,
               [keeper = [NSProgress progressWithTotalUnitCount:1] setPausingHandler:^{ CALLED; }],
               [keeper pause]);
    CHECK_KEPT(NSProgress *,
               [keeper = [NSProgress progressWithTotalUnitCount:1] setResumingHandler:^{ CALLED; }],
               [keeper resume]);
}

// The handler is called for a folder that cannot be opened, as when no descriptor is left.
static void directory_enumerator(void) {
    CHECK(mkdir("top", 0700) == 0 && mkdir("top/inner", 0700) == 0);
    CHECK_KEPT(NSDirectoryEnumerator *,
               keeper = [[NSFileManager defaultManager] enumeratorAtURL:[NSURL fileURLWithPath:@"top"]
                                             includingPropertiesForKeys:nil
                                                                options:0
                                                           errorHandler:^BOOL(NSURL *url, NSError *error) { return CALLED; }],
               struct rlimit usual;
               getrlimit(RLIMIT_NOFILE, &usual);
               setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, usual.rlim_max});
               [keeper allObjects];
               setrlimit(RLIMIT_NOFILE, &usual));
}

// Foundation never calls this block, nor lets go of the scheduler, so this test comes last.
static void background_activity(void) {
    @autoreleasepool {
        Mortal *captured = mortal(42);
        [[[NSBackgroundActivityScheduler alloc] initWithIdentifier:@"test"]
            scheduleWithBlock:^(NSBackgroundActivityCompletionHandler done) { CALLED; }];
    }
    CHECK_EQ(mortals, 1);
}

static void threads_and_tasks(void) {
#if GNUSTEP_BASE_MINOR_VERSION >= 31
    CHECK_KEPT(NSThread *, keeper = [[NSThread alloc] initWithBlock:^{ CALLED; }],
               [keeper start]; run_until_called());
    CHECK_KEPT(NSLock *, [keeper = [NSLock new] lock];
               [NSThread detachNewThreadWithBlock:^{ [keeper lock]; [keeper unlock]; CALLED; }],
               [keeper unlock]; run_until_called());
    CHECK_KEPT(NSTask *,
               keeper = [NSTask launchedTaskWithExecutableURL:[NSURL fileURLWithPath:@"/bin/true"]
                                                    arguments:@[]
                                                        error:NULL
                                           terminationHandler:^{ CALLED; }],
               [keeper waitUntilExit]; run_until_called());
#endif
}

int main(void) {
    @autoreleasepool {
        timers();
        predicates_and_sorting();
        invocations();
        data([NSData class]);
        data([NSMutableData class]);
        operations();
        notifications();
        progress();
        directory_enumerator();
        threads_and_tasks();
        background_activity();
    }
}
