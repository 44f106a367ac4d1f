// An exception may leave +initialize or a resolver, and no thread is the worse for it.

#include "TestRoot.h"
#include "Tracked.h"
#include "parts/errors.h"

static id error;

@interface Fragile : TestRoot
+ (int)answer;
@end

@interface Fragile (Resolved)
+ (int)late;
@end

static int late(UNUSED id self, UNUSED SEL selector) {
    return 7;
}

@implementation Fragile
+ (void)initialize {
    note("initialize");
    throw_object(error);
}

+ (BOOL)resolveClassMethod:(SEL)selector {
    static int attempts;
    if (attempts++ == 0) {
        note("resolve");
        throw_object(error);
    }
    return class_addMethod(object_getClass(self), selector, AS_IMP(late), "i@:");
}

+ (int)answer {
    return 42;
}
@end

static void *send_answer(UNUSED void *argument) {
    note("%d", [Fragile answer]);
    return NULL;
}

static void *send_late(UNUSED void *argument) {
    note("%d", [Fragile late]);
    return NULL;
}

static void fail_here_then_succeed_elsewhere(void *(*send)(void *)) {
    @try {
        send(NULL);
    } @catch (Error *caught) {
        note("caught");
    }
    join_thread(start_thread(send, NULL));
}

int main(void) {
    error = [Error new];
    fail_here_then_succeed_elsewhere(send_answer);
    CHECK_NOTES("initialize caught 42");
    fail_here_then_succeed_elsewhere(send_late);
    CHECK_NOTES("resolve caught 7");
    [error release];
}
