// An exception that std::exception_ptr holds can be in flight twice, each finding its own handler.
//
// abi: apple gnustep
// flags: -fexceptions
// with: share.cc

#include "TestRoot.h"
#include "Tracked.h"
#include "parts/errors.h"

void share_exception(void (*thrower)(void));
void throw_shared(void);
void drop_shared(void);

static id error;

static void throw_error(void) {
    throw_object(error);
}

static void catch_another(UNUSED int *variable) {
    @try {
        throw_shared();
    } @catch (Error *caught) {
        note("inner");
    }
}

__attribute__((noinline)) static void throw_past_a_cleanup(void) {
    UNUSED int variable __attribute__((cleanup(catch_another)));
    throw_shared();
}

int main(void) {
    error = [Error new];
    share_exception(throw_error);
    @try {
        throw_past_a_cleanup();
    } @catch (Error *caught) {
        note("outer");
    }
    CHECK_NOTES("inner outer");
    drop_shared();
    [error release];
    CHECK_EQ(live_objects(), 0);
}
