// A child does not wait for a +initialize whose thread was left behind, and finishes its own.

#include <objc/objc-sync.h>

#include "TestRoot.h"

static int entered;
static int may_finish;
static pid_t forked = -1;

@interface Stalled : TestRoot
+ (int)answer;
@end

@implementation Stalled
+ (void)initialize {
    if (!flag_is_set(&entered)) {
        set_flag(&entered);
        await_flag(&may_finish);
    }
}

+ (int)answer {
    return 42;
}
@end

@interface Forker : TestRoot
+ (int)answer;
@end

@implementation Forker
+ (void)initialize {
    forked = fork();
}

+ (int)answer {
    return 7;
}
@end

static void *send_to_stalled(UNUSED void *argument) {
    CHECK_EQ([Stalled answer], 42);
    return NULL;
}

int main(void) {
    pthread_t thread = start_thread(send_to_stalled, NULL);
    await_flag(&entered);

    // The forking thread owns its locks on both sides.
    id lock = [TestRoot class];
    objc_sync_enter(lock);
    CHECK_EQ([Forker answer], 7);
    CHECK_EQ(objc_sync_exit(lock), OBJC_SYNC_SUCCESS);
    CHECK(forked >= 0);
    if (forked == 0) {
        CHECK_EQ([Stalled answer], 42);
        CHECK_EQ([Forker answer], 7);
        // Not _exit, at which valgrind would count the vanished thread's memory as leaked.
        raise(SIGKILL);
    }

    int status;
    CHECK_EQ(waitpid(forked, &status, 0), forked);
    CHECK(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    set_flag(&may_finish);
    join_thread(thread);
}
