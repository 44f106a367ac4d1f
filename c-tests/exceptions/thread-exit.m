// pthread_exit runs @finally and unlocks @synchronized, and no handler for objects stops it.

#include "TestRoot.h"
#include "Tracked.h"

// Under GCC's ABI clang writes @finally as a handler that rethrows an object, and here is none.
#if ABI_GCC && defined(__clang__)
#define FINALLY ""
#else
#define FINALLY "finally "
#endif

static id lock;

__attribute__((noinline)) static void exit_while_locked(void) {
    @synchronized(lock) {
        pthread_exit(lock);
    }
}

static void *body(UNUSED void *argument) {
    [[Tracked newLabelled:"drained"] autorelease];
    @try {
        exit_while_locked();
    } @catch (id wrong) {
        note("caught");
    } @finally {
        note("finally");
    }
    return NULL;
}

int main(void) {
    lock = [Tracked new];
    CHECK_EQ(join_thread(start_thread(body, NULL)), lock);
    @synchronized(lock) {
        CHECK_NOTES(FINALLY "drained");
    }
    [lock release];
}
