// The runtime works in thread-exit destructors, whether they run before or after its own.

#include "TestRoot.h"
#include "Tracked.h"
#include "workout.h"

static pthread_key_t key;

// Setting the key again makes this run in the next round too, after every other destructor.
static void destructor(void *rounds_left) {
    work_out();
    [[Tracked new] autorelease];
    note("destructor");
    if ((intptr_t)rounds_left > 1) {
        pthread_setspecific(key, (char *)rounds_left - 1);
    }
}

static void *body(void *use_runtime_first) {
    if (use_runtime_first) {
        work_out();
    }
    pthread_setspecific(key, (void *)2);
    return NULL;
}

int main(void) {
    CHECK_EQ(pthread_key_create(&key, destructor), 0);
    join_thread(start_thread(body, &key));
    CHECK_NOTES("destructor destructor");
    CHECK_EQ(live_objects(), 0);

    join_thread(start_thread(body, NULL));
    CHECK_NOTES("destructor destructor");
    CHECK_EQ(live_objects(), 0);
}
