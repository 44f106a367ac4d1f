// An exception from -retain, -copy or -dealloc leaves properties, associations and pools usable.

#include "TestRoot.h"
#include "Tracked.h"
#include "parts/errors.h"

static id error;
static BOOL armed;

static void throw_if_armed(void) {
    if (armed) {
        armed = NO;
        throw_object(error);
    }
}

@interface Touchy : Tracked
@end

@implementation Touchy
- (id)retain {
    throw_if_armed();
    return [super retain];
}

- (id)copy {
    throw_if_armed();
    return [super copy];
}

- (void)dealloc {
    [super dealloc];
    throw_if_armed();
}
@end

@interface Holder : TestRoot {
    id value;
}
@property(copy) id value;
@end

@implementation Holder
@synthesize value;
@end

static Holder *holder;
static id touchy;
static void *pool;

static void set_property(void) {
    holder.value = touchy;
}

static void get_property(void) {
    CHECK(holder.value != nil);
}

static void set_association(void) {
    objc_setAssociatedObject(holder, &holder, touchy, OBJC_ASSOCIATION_COPY);
}

static void get_association(void) {
    CHECK(objc_getAssociatedObject(holder, &holder) != nil);
}

static void pop_pool(void) {
    objc_autoreleasePoolPop(pool);
}

// The second attempt would hang on a lock that the first had kept.
static void fail_then_succeed(void (*volatile operation)(void)) {
    armed = YES;
    @try {
        operation();
    } @catch (Error *caught) {
        note("caught");
    }
    CHECK_NOTES("caught");
    operation();
}

int main(void) {
    error = [Error new];
    holder = [Holder new];
    touchy = [Touchy new];
    pool = objc_autoreleasePoolPush();
    fail_then_succeed(set_property);
    fail_then_succeed(get_property);
    fail_then_succeed(set_association);
    fail_then_succeed(get_association);

    holder.value = nil;
    [holder release];
    [touchy release];
    fail_then_succeed(pop_pool);
    [error release];
    CHECK_EQ(live_objects(), 0);
}
