// Zeroing weak references to objects that Foundation counts and frees itself.

#import "cases.h"

#define PRECISE __attribute__((objc_precise_lifetime))

@interface Child : Tracked
@property(weak) id parent;
@end

@implementation Child
@end

@interface Stand : NSProxy
@end

@implementation Stand
@end

static __weak id watched;

@interface Introspective : Tracked
@end

@implementation Introspective
- (void)dealloc {
    note(watched ? "visible" : "cleared");
    watched = self;
    // The optimizer takes this load for the value just stored, and cannot so take the next.
    note("%s", class_getName(object_getClass(watched ?: self)));
    note(watched ? "revived" : "refused");
}
@end

static void check_zeroing(const char *kind, id (^make)(void)) {
    __weak id first;
    __weak id second;
    @autoreleasepool {
        PRECISE id object = make();
        first = object;
        second = first;
        CHECK(object && first == object && second == object);
    }
    if (first || second) {
        FAIL("a weak reference to %s outlived it", kind);
    }
}

static void many_kinds(void) {
    check_zeroing("an NSObject", ^{ return [NSObject new]; });
    check_zeroing("a subclass", ^{ return [Tracked new]; });
    check_zeroing("an array", ^{ return [NSMutableArray arrayWithObject:[Tracked new]]; });
    check_zeroing("a string", ^{ return [NSString stringWithFormat:@"pid %d", getpid()]; });
    check_zeroing("a number", ^{ return @(1234.5); });
    check_zeroing("a proxy", ^{ return [Stand alloc]; });
    check_zeroing("an index path", ^{ return [NSIndexPath indexPathWithIndex:7]; });
    check_zeroing("an Overrider", ^{ return [Overrider new]; });
    check_zeroing("a SelfCounter", ^{ return [SelfCounter new]; });
}

static void immortal_objects(void) {
    __weak id cls = [NSString class];
    __weak id literal = (id)[@"literal" self];
    CHECK(cls == [NSString class]);
    CHECK([literal isEqual:@"literal"]);
}

static void last_release_by_a_collection(void) {
    NSMutableArray *owner = [NSMutableArray array];
    Child *child = [Child new];
    @autoreleasepool {
        [owner addObject:[Tracked new]];
        child.parent = owner[0];
    }
    @autoreleasepool {
        CHECK(child.parent == owner[0]);
    }
    [owner removeAllObjects];
    CHECK(child.parent == nil);
}

static void cleared_before_dealloc(void) {
    @autoreleasepool {
        PRECISE id object = [Introspective new];
        watched = object;
    }
    CHECK_NOTES("cleared Introspective refused");
}

static void object_outlives_its_references(void) {
    int before = [Tracked live];
    @autoreleasepool {
        PRECISE id object = [Tracked new];
        watched = object;
        watched = nil;
        [object checkAlive];
    }
    CHECK_EQ([Tracked live], before);
}

void test_weak(void) {
    many_kinds();
    immortal_objects();
    last_release_by_a_collection();
    cleared_before_dealloc();
    object_outlives_its_references();
}

static int writer_finished;

static void write_or_read(int index) {
    if (index > 0) {
        while (!flag_is_set(&writer_finished)) {
            @autoreleasepool {
                [watched checkAlive];
            }
            sched_yield();
        }
        return;
    }
    Class classes[] = {[Tracked class], [Overrider class], [SelfCounter class]};
    for (int round = 0; round < scaled(30000); round++) {
        PRECISE id object = [classes[round % COUNT_OF(classes)] new];
        watched = object;
    }
    set_flag(&writer_finished);
}

// A load that races the last release gives a live object or nil.
void test_weak_race(void) {
    run_threads(3, write_or_read);
    CHECK(watched == nil);
}
