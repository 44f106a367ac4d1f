// A child can throw, though other threads were throwing when it was forked. A throw may consult
// the dynamic loader, whose lock fork does not reset.
//
// valgrind: no (each child would report the vanished threads' objects as leaks)

#include "TestRoot.h"

static int stop;

static void throw_and_catch(UNUSED id object) {
    @try {
        @throw object;
    } @catch (id caught) {
        CHECK_EQ(caught, object);
    }
}

static void *keep_throwing(void *object) {
    while (!flag_is_set(&stop)) {
        throw_and_catch(object);
    }
    return NULL;
}

int main(void) {
    id object = [TestRoot new];
    pthread_t thread = start_thread(keep_throwing, object);
    for (int round = 0; round < scaled(400); round++) {
        pid_t child = fork();
        CHECK(child >= 0);
        if (child == 0) {
            alarm(20);
            throw_and_catch(object);
            _exit(0);
        }
        int status;
        CHECK_EQ(waitpid(child, &status, 0), child);
        CHECK_EQ(status, 0);
    }
    set_flag(&stop);
    join_thread(thread);
    [object release];
}
