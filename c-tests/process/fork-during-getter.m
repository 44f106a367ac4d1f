// A child does not leave a release to a getter whose thread it does not have.
//
// valgrind: no (the child would report the vanished thread's memory as a leak)

#include <objc/objc-accessors.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/wait.h>
#include <unistd.h>

#include "TestRoot.h"
#include "Tracked.h"

static sem_t entered, may_leave;
static BOOL should_stall;

@interface Slow : Tracked
@end

@implementation Slow
- (id)retain {
    if (should_stall) {
        should_stall = NO;
        sem_post(&entered);
        sem_wait(&may_leave);
    }
    return [super retain];
}
@end

static struct {
    Class isa;
    id value;
} holder;

static void *get(void *UNUSED unused) {
    void *pool = objc_autoreleasePoolPush();
    objc_getProperty((id)&holder, NULL, sizeof(Class), YES);
    objc_autoreleasePoolPop(pool);
    return NULL;
}

int main(void) {
    sem_init(&entered, 0, 0);
    sem_init(&may_leave, 0, 0);
    holder.isa = [TestRoot class];
    holder.value = [Slow new];
    should_stall = YES;
    pthread_t thread;
    pthread_create(&thread, NULL, get, NULL);
    sem_wait(&entered);

    if (fork() == 0) {
        objc_setProperty((id)&holder, NULL, sizeof(Class), nil, YES, NO);
        _exit(live_objects());
    }
    int status;
    wait(&status);
    CHECK_EQ(status, 0);
    sem_post(&may_leave);
    pthread_join(thread, NULL);
}
