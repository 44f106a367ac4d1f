// An objc_mutex_t is recursive. Its functions return the depth after the call, or -1.

#include <objc/thr.h>

#include "check.h"

enum { THREADS = 4 };

static objc_mutex_t mutex;
static int total;

static void *try_as_stranger(UNUSED void *unused) {
    CHECK_EQ(objc_mutex_trylock(mutex), -1);
    CHECK_EQ(objc_mutex_unlock(mutex), -1);
    return NULL;
}

static void add(UNUSED int index) {
    for (int i = scaled(50000); i > 0; i--) {
        CHECK_EQ(objc_mutex_lock(mutex), 1);
        total++;
        CHECK_EQ(objc_mutex_unlock(mutex), 0);
    }
}

int main(void) {
    mutex = objc_mutex_allocate();
    CHECK_EQ(objc_mutex_trylock(mutex), 1);
    CHECK_EQ(objc_mutex_lock(mutex), 2);
    CHECK_EQ(objc_mutex_trylock(mutex), 3);
    join_thread(start_thread(try_as_stranger, NULL));
    CHECK_EQ(objc_mutex_unlock(mutex), 2);
    CHECK_EQ(objc_mutex_unlock(mutex), 1);
    CHECK_EQ(objc_mutex_unlock(mutex), 0);
    CHECK_EQ(objc_mutex_unlock(mutex), -1);

    run_threads(THREADS, add);
    CHECK_EQ(total, THREADS * scaled(50000));
    // It is locked once more on the way out.
    CHECK_EQ(objc_mutex_deallocate(mutex), 1);

    CHECK_EQ(objc_mutex_lock(NULL), -1);
    CHECK_EQ(objc_mutex_trylock(NULL), -1);
    CHECK_EQ(objc_mutex_unlock(NULL), -1);
    CHECK_EQ(objc_mutex_deallocate(NULL), -1);
    return 0;
}
