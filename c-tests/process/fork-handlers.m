// Fork handlers that are older than the runtime's run while it holds its locks, and may use it.

#include "TestRoot.h"
#include "Tracked.h"
#include "workout.h"

static int handled;

static void use_runtime(void) {
    work_out();
    handled++;
}

static void add_handlers(void) {
    pthread_atfork(use_runtime, use_runtime, use_runtime);
}

// Runs before the constructor of any library.
__attribute__((used, section(".preinit_array"))) static void (*early)(void) = add_handlers;

int main(void) {
    pid_t child = fork();
    CHECK(child >= 0);
    CHECK_EQ(handled, 2);
    work_out();
    if (child == 0) {
        _exit(0);
    }
    int status;
    CHECK_EQ(waitpid(child, &status, 0), child);
    CHECK_EQ(status, 0);
}
