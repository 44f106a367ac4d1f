// A C++ runtime that a plug-in brings, after exceptions have been thrown without one, is found.
//
// abi: apple gnustep
// plugin: late-cxx.mm

#include "TestRoot.h"
#include "Tracked.h"
#include "parts/errors.h"

int main(void) {
    CHECK(!dlsym(RTLD_DEFAULT, "__cxa_throw"));
    id error = [Error new];
    @try {
        throw_object(error);
    } @catch (Error *caught) {
        // It arrives while this handler holds an exception of the earlier kind.
        id (*catch_in_cxx)(void (*)(id), id) = dlsym(open_plugin("late-cxx"), "catch_in_cxx");
        CHECK_EQ(catch_in_cxx(throw_object, error), error);
        note("first");
    }
    @try {
        throw_object(error);
    } @catch (Error *caught) {
        note("second");
    }
    CHECK_NOTES("first second");
    [error release];
    CHECK_EQ(live_objects(), 0);
}
