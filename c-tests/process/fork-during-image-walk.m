// A child can throw, though it was forked while another thread held the dynamic loader's lock,
// which fork does not reset.
//
// valgrind: no (valgrind's exit walks the images in the child)

#include <link.h>

#include "TestRoot.h"

static int is_walking, has_forked;

static int hold_lock(UNUSED struct dl_phdr_info *image, UNUSED size_t size, UNUSED void *data) {
    set_flag(&is_walking);
    await_flag(&has_forked);
    return 1;
}

static void *walk(UNUSED void *argument) {
    dl_iterate_phdr(hold_lock, NULL);
    return NULL;
}

int main(void) {
    id object = [TestRoot new];
    pthread_t walker = start_thread(walk, NULL);
    await_flag(&is_walking);
    pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        alarm(20);
        @try {
            @throw object;
        } @catch (TestRoot *caught) {
            _exit(caught != object);
        }
    }
    set_flag(&has_forked);
    join_thread(walker);
    int status;
    CHECK_EQ(waitpid(child, &status, 0), child);
    CHECK_EQ(status, 0);
    [object release];
}
