// A signal handler on a stack of its own may throw and catch while the code that it interrupted is
// handling another exception, or is being unwound.

#include <signal.h>

#include "TestRoot.h"
#include "Tracked.h"
#include "parts/errors.h"

static id inner;

static void on_signal(UNUSED int number) {
    @try {
        @try {
            throw_object(inner);
        } @catch (Unrelated *caught) {
            @throw;
        }
    } @catch (id again) {
        CHECK_EQ(again, inner);
        note("signal");
    }
}

int main(void) {
    static char memory[256 * 1024];
    stack_t stack = {.ss_sp = memory, .ss_size = sizeof memory};
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK};
    CHECK_EQ(sigaltstack(&stack, NULL), 0);
    CHECK_EQ(sigaction(SIGUSR1, &action, NULL), 0);

    id outer = [Error new];
    inner = [Unrelated new];
    @try {
        @try {
            throw_object(outer);
        } @catch (Error *caught) {
            raise(SIGUSR1);
            @throw;
        } @finally {
            raise(SIGUSR1);
        }
    } @catch (id caught) {
        CHECK_EQ(caught, outer);
        note("outer");
    }
    CHECK_NOTES("signal signal outer");
    [outer release];
    [inner release];
    CHECK_EQ(live_objects(), 0);
}
