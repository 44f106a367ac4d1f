// The first handler whose class the object belongs to gets that object.

#include "TestRoot.h"
#include "Tracked.h"
#include "parts/errors.h"

static void dispatch(id thrown) {
    @try {
        throw_object(thrown);
        note("not-thrown");
    } @catch (DiskError *error) {
        CHECK_EQ(error, thrown);
        note("disk");
    } @catch (Error *error) {
        CHECK_EQ(error, thrown);
        note("error");
    } @catch (id anything) {
        CHECK_EQ(anything, thrown);
        note("id");
    }
    [thrown release];
}

static void by_superclass_in_an_outer_frame(void) {
    id thrown = [DiskError new];
    @try {
        @try {
            throw_object(thrown);
        } @catch (Unrelated *wrong) {
            note("wrong");
        }
    } @catch (Error *error) {
        note("outer");
    }
    @try {
        throw_object(thrown);
    } @catch (...) {
        note("ellipsis");
    }
    [thrown release];
}

int main(void) {
    dispatch([DiskError new]);
    dispatch([Error new]);
    dispatch([Unrelated new]);
    dispatch(nil);
    CHECK_NOTES("disk error id id");
    by_superclass_in_an_outer_frame();
    CHECK_NOTES("outer ellipsis");
    CHECK_EQ(live_objects(), 0);
}
