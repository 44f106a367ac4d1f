// Handlers on two stacks of one thread, which do not end in the reverse order of their start.

#include <alloca.h>
#include <ucontext.h>

#include "TestRoot.h"
#include "Tracked.h"
#include "errors.h"

#define NOINLINE __attribute__((noinline))

static ucontext_t contexts[2];
static int running;
static id errors[2];
static void (*bodies[2])(void);

static void switch_stacks(void) {
    running = !running;
    CHECK_EQ(swapcontext(&contexts[!running], &contexts[running]), 0);
}

// Where an exception holds a reference, it must last exactly as long as its own handler.
static void check_is_held(UNUSED id error, UNUSED int handlers) {
#if ABI_APPLE
    CHECK_EQ((int)[error retainCount], 1 + handlers);
#endif
}

// Optimised, this ends its handler by a tail call.
static NOINLINE void catch_and_switch(void) {
    @try {
        throw_object(errors[running]);
    } @catch (Error *caught) {
        switch_stacks();
        CHECK_EQ(caught, errors[running]);
        check_is_held(caught, 1);
    }
}

static NOINLINE void ends(void) {
    catch_and_switch();
    check_is_held(errors[running], 0);
}

static NOINLINE void rethrows(void) {
    @try {
        @try {
            throw_object(errors[running]);
        } @catch (Error *caught) {
            memset(alloca(4000 + running), 0, 4000);
            switch_stacks();
            @throw;
        }
    } @catch (Error *again) {
        CHECK_EQ(again, errors[running]);
    }
    check_is_held(errors[running], 0);
}

static NOINLINE void passes_finally(void) {
    @try {
        @try {
            throw_object(errors[running]);
        } @finally {
            switch_stacks();
        }
    } @catch (Error *caught) {
        CHECK_EQ(caught, errors[running]);
    }
    check_is_held(errors[running], 0);
}

static NOINLINE void nests(void) {
    id outer = [Unrelated new];
    @try {
        @try {
            throw_object(outer);
        } @catch (Unrelated *caught) {
            catch_and_switch();
            check_is_held(outer, 1);
            @throw;
        }
    } @catch (Unrelated *again) {
        CHECK_EQ(again, outer);
    }
    check_is_held(outer, 0);
    [outer release];
}

static void run_second_body(void) {
    bodies[1]();
    running = 0;
}

// The first body enters its handler, the second enters its own, and then the first finishes first.
static void interleave(void) {
    static char stack[256 * 1024];
    CHECK_EQ(getcontext(&contexts[1]), 0);
    contexts[1].uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    contexts[1].uc_link = &contexts[0];
    makecontext(&contexts[1], run_second_body, 0);
    bodies[0]();
    switch_stacks();
}

int main(void) {
    void (*const kinds[])(void) = {ends, rethrows, passes_finally, nests};
    errors[0] = [Error new];
    errors[1] = [DiskError new];
    for (int pair = 0; pair < 16; pair++) {
        bodies[0] = kinds[pair / 4];
        bodies[1] = kinds[pair % 4];
        interleave();
    }
    [errors[0] release];
    [errors[1] release];
    CHECK_EQ(live_objects(), 0);
}
