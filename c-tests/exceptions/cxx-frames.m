// Exceptions of each language cross the other's frames, when the two are in separate files.
//
// with: plain-cxx.cc

#include "TestRoot.h"
#include "Tracked.h"
#include "parts/errors.h"

void cxx_throw_int(void);
void cxx_pass_through(void (*body)(void));
void cxx_catch(void (*body)(void), int rethrow);

static id error;

static void throw_error(void) {
    throw_object(error);
}

static void objects_through_cxx(void) {
    @try {
        cxx_pass_through(throw_error);
    } @catch (Error *caught) {
        note("caught");
    }
    CHECK_NOTES("destructor caught");

    cxx_catch(throw_error, 0);
    CHECK_NOTES("ellipsis");

    @try {
        cxx_catch(throw_error, 1);
    } @catch (Error *caught) {
        CHECK_EQ(caught, error);
        note("caught");
    }
    CHECK_NOTES("ellipsis caught");
}

static void throw_int_through_objc(void) {
    @try {
        cxx_throw_int();
    } @catch (id wrong) {
        note("wrong");
    } @finally {
        note("finally");
    }
}

int main(void) {
    error = [Error new];
    objects_through_cxx();

    cxx_catch(throw_int_through_objc, 0);
#if ABI_GCC && defined(__clang__)
    // Here @finally is a handler for objects only.
    CHECK_NOTES("int-42");
#else
    CHECK_NOTES("finally int-42");
#endif
    [error release];
    CHECK_EQ(live_objects(), 0);
}
