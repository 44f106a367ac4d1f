// The classes and cases that ARC forbids writing. This file is compiled without it.

#import "cases.h"

#import <objc/objc-arc.h>

enum { ALIVE = 0x600d, DEAD = 0xdead };

static int live;

@implementation Tracked {
    int state;
}

+ (int)live {
    return __atomic_load_n(&live, __ATOMIC_SEQ_CST);
}

- (id)init {
    self = [super init];
    state = ALIVE;
    increment(&live);
    return self;
}

- (void)checkAlive {
    CHECK_EQ(state, ALIVE);
}

- (void)dealloc {
    CHECK_EQ(__atomic_exchange_n(&state, DEAD, __ATOMIC_SEQ_CST), ALIVE);
    __atomic_fetch_sub(&live, 1, __ATOMIC_SEQ_CST);
    [super dealloc];
}
@end

@implementation Overrider
- (oneway void)release {
    [self checkAlive];
    [super release];
}
@end

@implementation SelfCounter
- (oneway void)release {
    if (NSDecrementExtraRefCountWasZero(self)) {
        [self dealloc];
    }
}
@end

void with_foundation_pool(void (*body)(void)) {
    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    body();
    [pool release];
}

static IMP release_of(Class cls) {
    return class_getMethodImplementation(cls, @selector(release));
}

// Each case below takes its process's first weak reference after a release has been prepared.

static id reference;

static void check_zeroed(void) {
    CHECK_EQ(objc_loadWeakRetained(&reference), nil);
    objc_destroyWeak(&reference);
}

void test_cached_release(void) {
    Tracked *object = [Tracked new];
    IMP release = release_of([Tracked class]);
    objc_initWeak(&reference, object);
    CAST(void (*)(id, SEL), release)(object, @selector(release));
    check_zeroed();
}

@interface Pointer : Tracked
@property(assign) id target;
@end

@implementation Pointer
- (void)dealloc {
    if (self.target) {
        objc_initWeak(&reference, self.target);
    }
    [super dealloc];
}
@end

// A draining pool looks -release up once for all the objects of a class.
void test_release_in_drain(void) {
    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    Pointer *first = [[Pointer new] autorelease];
    first.target = [[Pointer new] autorelease];
    [pool release];
    check_zeroed();
}

static int release_began;
static int reference_taken;

@interface Dawdler : Tracked
@end

@implementation Dawdler
- (oneway void)release {
    set_flag(&release_began);
    await_flag(&reference_taken);
    if (NSDecrementExtraRefCountWasZero(self)) {
        [self dealloc];
    }
}
@end

static void *release_object(void *object) {
    [(id)object release];
    return NULL;
}

void test_running_release(void) {
    Dawdler *object = [[Dawdler new] retain];
    pthread_t thread = start_thread(release_object, object);
    await_flag(&release_began);
    objc_initWeak(&reference, object);
    set_flag(&reference_taken);
    [object release];
    join_thread(thread);
    check_zeroed();
}
