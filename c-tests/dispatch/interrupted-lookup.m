// A lookup made by a signal handler or a coroutine does not disturb the one that it interrupts.
//
// abi: gnustep

#include <objc/message.h>
#include <objc/slot.h>
#include <sys/time.h>

#include "TestRoot.h"

@interface Base : TestRoot
- (long)one;
- (long)two;
@end

@implementation Base
- (long)one {
    return 1;
}
- (long)two {
    return 2;
}
@end

@interface Derived : Base
@end

@implementation Derived
- (long)one {
    return [super one];
}
- (long)two {
    return [super two];
}
@end

struct objc_slot *objc_slot_lookup_super(struct objc_super *target, SEL selector);

static Derived *object;
static volatile sig_atomic_t ticks;

static void tick(UNUSED int number) {
    CHECK_EQ([object two], 2);
    ticks++;
}

static long call(IMP imp) {
    return CAST(long (*)(id, SEL), imp)(object, NULL);
}

// Any interruption comes down to another lookup between getting a slot and reading it.
static void check_slots_outlast_later_lookups(void) {
    struct objc_super target = {object, [Base class]};
    id receiver = object, nobody = nil;
    struct objc_slot *of_super = objc_slot_lookup_super(&target, @selector(one));
    struct objc_slot2 *of_super2 = objc_slot_lookup_super2(&target, @selector(one));
    struct objc_slot *of_send = objc_msg_lookup_sender(&receiver, @selector(two), nil);
    struct objc_slot *of_nil = objc_msg_lookup_sender(&nobody, @selector(two), nil);
    CHECK_EQ(call(objc_slot_lookup_super2(&target, @selector(two))->method), 2);
    CHECK(call(of_super->method) == 1 && call(of_super2->method) == 1);
    CHECK_EQ(call(of_send->method), 2);
    CHECK_EQ(CAST(long (*)(id, SEL), of_nil->method)(nil, NULL), 0);
}

int main(void) {
    object = [Derived new];
    check_slots_outlast_later_lookups();

    CHECK_EQ([object one] + [object two], 3);
    signal(SIGALRM, tick);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 500}, {0, 500}}, NULL);
    while (ticks < scaled(200)) {
        CHECK_EQ([object one], 1);
    }
    signal(SIGALRM, SIG_IGN);
    [object release];
    return 0;
}
