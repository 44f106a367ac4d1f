// What the races against sends share.

#include "TestRoot.h"
#include "sending.h"

@interface Target : TestRoot
- (int)version;
@end

struct race {
    void (*send)(void);
    int senders;
    int all_started;
    int over;
};

enum { SENDERS = 2 };

static inline void *keep_sending(void *argument) {
    struct race *race = argument;
    race->send();
    if (increment(&race->senders) == SENDERS) {
        set_flag(&race->all_started);
    }
    while (!flag_is_set(&race->over)) {
        race->send();
    }
    // Once more, so that every thread checks the final state.
    race->send();
    return NULL;
}

// Calls `edit` once, while other threads call `send` over and over.
static inline void race(void (*send)(void), void (*edit)(void)) {
    struct race race = {.send = send};
    pthread_t threads[SENDERS];
    for (int i = 0; i < SENDERS; i++) {
        threads[i] = start_thread(keep_sending, &race);
    }
    await_flag(&race.all_started);
    edit();
    set_flag(&race.over);
    for (int i = 0; i < SENDERS; i++) {
        join_thread(threads[i]);
    }
}
