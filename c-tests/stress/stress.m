// Runs the runtime's operations at random from many threads, and checks each result.
// Usage: stress [SECONDS [THREADS [SEED]]]
//
// flags: -fblocks

#include <Block.h>
#include <objc/message.h>
#include <time.h>

#include "TestRoot.h"
#include "Tracked.h"
#include "workout.h"

enum { CELLS = 8, NAMES = 256 };

struct stamp {
    uint64_t words[6];
};

// The objects that the threads fight over.
@interface Cell : Tracked {
  @public
    id weak;
    long guarded;
    id value;
    id duplicate;
    struct stamp stamp;
}
@property(retain) id value;
@property(copy) id duplicate;
@property struct stamp stamp;
- (int)answer;
@end

@implementation Cell
@synthesize value, duplicate, stamp;

- (int)answer {
    return 1;
}

- (void)dealloc {
    objc_destroyWeak(&weak);
    [value release];
    [duplicate release];
    [super dealloc];
}
@end

// Takes the slow paths, where the runtime has to send -retain and -release.
@interface Overrider : Tracked
@end

@implementation Overrider
- (id)retain {
    return [super retain];
}

- (oneway void)release {
    [super release];
}
@end

@interface Disguise : Cell
@end

@implementation Disguise
@end

static Cell *cells[CELLS];
static long guarded_increments;
static long operations;
static double deadline;
static uint64_t seed;
static __thread uint64_t random_state;

static unsigned random_below(unsigned bound) {
    random_state = random_state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (random_state >> 33) % bound;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

static id new_value(void) {
    return random_below(2) ? [Tracked new] : (id)[Overrider new];
}

static void count(Cell *cell) {
    unsigned times = random_below(300);
    for (unsigned i = 0; i < times; i++) {
        objc_retain(cell);
    }
    CHECK([cell retainCount] > times);
    for (unsigned i = 0; i < times; i++) {
        if (random_below(8)) {
            objc_release(cell);
        } else {
            objc_autorelease(cell);
        }
    }
}

static void set_properties(Cell *cell) {
    id value = new_value();
    cell.value = value;
    cell.duplicate = value;
    [value release];
}

static void get_properties(Cell *cell) {
    [cell.value checkAlive];
    [cell.duplicate checkAlive];
}

static void copy_structure(Cell *cell) {
    struct stamp stamp = cell.stamp;
    for (size_t i = COUNT_OF(stamp.words); i-- > 0;) {
        CHECK_EQ(stamp.words[i], stamp.words[0]);
        stamp.words[i] = random_state;
    }
    cell.stamp = stamp;
}

static void store_weak(Cell *cell) {
    // The cell's own value lasts a while; a new one dies at once.
    id value = random_below(2) ? [cell.value retain] : new_value();
    objc_storeWeak(&cell->weak, value);
    [value release];
}

static void load_weak(Cell *cell) {
    id copy;
    objc_copyWeak(&copy, &cell->weak);
    [objc_loadWeak(&cell->weak) checkAlive];
    [objc_loadWeak(&copy) checkAlive];
    objc_destroyWeak(&copy);
}

static void associate(Cell *cell) {
    id value = new_value();
    objc_setAssociatedObject(cell, &cells[random_below(CELLS)], value, OBJC_ASSOCIATION_RETAIN);
    [value release];
    [objc_getAssociatedObject(cell, &cells[random_below(CELLS)]) checkAlive];
    if (random_below(16) == 0) {
        objc_removeAssociatedObjects(cell);
    }
}

static void synchronize(Cell *cell) {
    @synchronized(cell) {
        long seen = cell->guarded;
        get_properties(cell);
        cell->guarded = seen + 1;
    }
    __atomic_fetch_add(&guarded_increments, 1, __ATOMIC_RELAXED);
}

static IMP imp_returning(int answer) {
    return answer == 1 ? AS_IMP(returns_1) : AS_IMP(returns_2);
}

static void send(Cell *cell) {
    int answer = [cell answer];
    CHECK(answer == 1 || answer == 2);
}

// The lock keeps other edits out, but not the senders.
static void swizzle(Cell *cell) {
    int answer = 1 + random_below(2);
    @synchronized([Cell class]) {
        class_replaceMethod([Cell class], @selector(answer), imp_returning(answer), INT_METHOD);
        CHECK_EQ([cell answer], answer);
    }
}

static void change_class(Cell *cell) {
    Class old = object_setClass(cell, random_below(2) ? [Cell class] : [Disguise class]);
    CHECK(old == [Cell class] || old == [Disguise class]);
}

static void add_and_send(Cell *cell) {
    unsigned number = random_below(NAMES);
    char name[32];
    snprintf(name, sizeof name, "added%u", number);
    SEL selector = sel_registerName(name);
    class_addMethod([Cell class], selector, imp_returning(1 + number % 2), INT_METHOD);
    CHECK_EQ(send_int(cell, selector), 1 + number % 2);
    CHECK_EQ(call_int(objc_msg_lookup(cell, selector), cell, selector), 1 + number % 2);
}

static void introspect(Cell *cell) {
    unsigned total;
    Method *methods = class_copyMethodList([Cell class], &total);
    CHECK([cell respondsToSelector:method_getName(methods[random_below(total)])]);
    free(methods);
    CHECK(![cell respondsToSelector:@selector(missing)]);
}

static void use_blocks(Cell *cell) {
    id value = new_value();
    __block int calls = 0;
    IMP imp = imp_implementationWithBlock(^(id self) {
        [value checkAlive];
        calls++;
        return self;
    });
    [value release];
    CHECK_EQ(CAST(id (*)(id, SEL), imp)(cell, NULL), cell);
    CHECK_EQ(calls, 1);
    CHECK(imp_removeBlock(imp));
}

#if ABI_APPLE
@interface Relay : NSObject
@property(assign) id target;
@end

@implementation Relay
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [self.target methodSignatureForSelector:selector];
}

- (void)forwardInvocation:(NSInvocation *)invocation {
    [invocation invokeWithTarget:self.target];
}
@end

static void forward(Cell *cell) {
    Relay *relay = [[Relay new] autorelease];
    relay.target = cell;
    copy_structure((Cell *)relay);
}
#endif

// Each new class registers a selector for good, so this is rare enough for a long run.
static void define_and_dispose(UNUSED Cell *cell) {
    if (random_below(16) == 0) {
        work_out();
    }
}

static void (*const OPERATIONS[])(Cell *) = {
    count,
    set_properties,
    get_properties,
    copy_structure,
    store_weak,
    load_weak,
    associate,
    synchronize,
    send,
    swizzle,
    change_class,
    add_and_send,
    introspect,
    use_blocks,
    define_and_dispose,
#if ABI_APPLE
    forward,
#endif
};

static void run(int index) {
    enum { BATCH = 100 };
    random_state = seed * 1000003 + index;
    do {
        void *pool = objc_autoreleasePoolPush();
        for (int i = 0; i < BATCH; i++) {
            OPERATIONS[random_below(COUNT_OF(OPERATIONS))](cells[random_below(CELLS)]);
        }
        objc_autoreleasePoolPop(pool);
        __atomic_fetch_add(&operations, BATCH, __ATOMIC_RELAXED);
    } while (now() < deadline);
}

int main(int argc, char **argv) {
    double seconds = argc > 1 ? atof(argv[1]) : 0.2;
    int threads = argc > 2 ? atoi(argv[2]) : 4;
    seed = argc > 3 ? strtoull(argv[3], NULL, 0) : 1;
    if (argc > 4 || seconds <= 0 || threads <= 0) {
        fprintf(stderr, "usage: %s [SECONDS [THREADS [SEED]]]\n", argv[0]);
        return 2;
    }

    for (int i = 0; i < CELLS; i++) {
        cells[i] = [Cell new];
    }
    deadline = now() + seconds;
    run_threads(threads, run);

    long guarded = 0;
    for (int i = 0; i < CELLS; i++) {
        guarded += cells[i]->guarded;
        CHECK_EQ([cells[i] retainCount], 1);
        [cells[i] release];
    }
    CHECK_EQ(guarded, guarded_increments);
    CHECK_EQ(live_objects(), 0);
    printf("%ld operations on %d threads with seed %ju\n", operations, threads, (uintmax_t)seed);
}
