// A foreign exception passes handlers for objects, runs @finally, and ends in @catch (...).
//
// abi: apple gnustep

#include "TestRoot.h"
#include "parts/foreign.h"

static void pass_through(void) {
    @try {
        throw_foreign();
    } @catch (TestRoot *wrong) {
        note("typed");
    } @catch (id wrong) {
        note("id");
    } @finally {
        note("finally");
    }
}

int main(void) {
    @try {
        pass_through();
    } @catch (...) {
        note("caught");
    }
    CHECK_NOTES("finally caught deleted");
}
