// Allocation, locking, accessors and exceptions: the lifetime operations that every ABI has.
#include "harness.h"
#include "root.h"

#ifdef ABI_GCC
// gcc sees no use of a value that is only thrown, or only passed on by a synthesized setter.
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wunused-but-set-parameter"
#endif

static void create_and_dispose(long count) {
    Class cls = [Item class];
    for (long i = 0; i < count; i++) {
        id object = class_createInstance(cls, 0);
        CHECK(object != nil);
        object_dispose(object);
    }
}
CASE(create, "create-dispose", .run = create_and_dispose)

// One object serves every batch: the case is the lock, not an object's first use of it.
static void synchronize(long count) {
    static Item *object;
    if (!object) {
        object = [Item new];
    }
    long entered = 0;
    for (long i = 0; i < count; i++) {
        @synchronized(object) {
            entered++;
        }
    }
    CHECK(entered == count);
}
CASE(synchronize, "synchronized", .run = synchronize)

typedef struct {
    long x, y, width, height;
} Frame;

@interface Owner : Item {
    id value;
    Frame frame;
}
@property(retain) id value;
@property Frame frame;
@end

@implementation Owner
@synthesize value, frame;
@end

static void set_atomic(long count) {
    Owner *owner = [Owner new];
    id first = [Item new], second = [Item new];
    for (long i = 0; i < count; i++) {
        [owner setValue:first];
        [owner setValue:second];
    }
    release_last(first);
    // The owner's reference must be the one that keeps the second alive.
    long before = deaths;
    [second release];
    CHECK(deaths == before);
    [owner setValue:nil];
    CHECK(deaths == before + 1);
    release_last(owner);
}
CASE(setter, "atomic-setter", .run = set_atomic, .operations = 2)

enum { POOL_SIZE = 100 };

static void get_atomic(long count) {
    Owner *owner = [Owner new];
    id value = [Item new];
    [owner setValue:value];
    for (long i = 0; i < count; i++) {
        void *pool = pool_push();
        for (int j = 0; j < POOL_SIZE; j++) {
            CHECK([owner value] == value);
        }
        pool_pop(pool);
    }
    [owner setValue:nil];
    release_last(value);
    release_last(owner);
}
CASE(getter, "atomic-getter", .run = get_atomic, .operations = POOL_SIZE)

static void set_and_get_struct(long count) {
    Owner *owner = [Owner new];
    for (long i = 0; i < count; i++) {
        Frame frame = {i, 0, 0, i};
        [owner setFrame:frame];
        frame = [owner frame];
        CHECK(frame.x == i && frame.height == i);
    }
    release_last(owner);
}
CASE(structure, "struct-property", .run = set_and_get_struct)

__attribute__((noinline)) static void throw_object(id object) {
    @throw object;
}

static void throw_and_catch(long count) {
    Item *object = [Item new];
    long caught = 0;
    for (long i = 0; i < count; i++) {
        @try {
            throw_object(object);
        } @catch (Item *exception) {
            caught += exception == object;
        }
    }
    CHECK(caught == count);
    release_last(object);
}
CASE(exception, "throw-catch", .run = throw_and_catch)

// No runtime call: the floor under a retain and a release.
static void two_atomics(long count) {
    static long word;
    for (long i = 0; i < count; i++) {
        CHECK(__atomic_fetch_add(&word, 1, __ATOMIC_RELAXED) == 0);
        CHECK(__atomic_fetch_sub(&word, 1, __ATOMIC_RELEASE) == 1);
    }
}
CASE(atomics, "two-atomics", .run = two_atomics)
