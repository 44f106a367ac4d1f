// A handler may rethrow, throw something else, or throw and catch without losing its own.

#include "TestRoot.h"
#include "Tracked.h"
#include "parts/errors.h"

static id first;
static id second;

static void throw_and_catch_second(void) {
    @try {
        throw_object(second);
    } @catch (id caught) {
        CHECK_EQ(caught, second);
        note("nested");
    }
}

static void rethrow(void) {
    @try {
        throw_object(first);
    } @catch (Error *caught) {
        throw_and_catch_second();
        @throw;
    }
}

static void replace(void) {
    @try {
        throw_object(first);
    } @catch (Error *caught) {
        throw_object(second);
    }
}

static void catch_within_finally(void) {
    @try {
        throw_object(first);
    } @finally {
        throw_and_catch_second();
    }
}

static void rethrow_and_catch_in_the_handler(void) {
    @try {
        throw_object(first);
    } @catch (Error *caught) {
        @try {
            @throw;
        } @catch (Error *again) {
            note("again");
        }
        @throw;
    }
}

static id escaping_from(void (*body)(void)) {
    @try {
        body();
    } @catch (id caught) {
        return caught;
    }
    return nil;
}

int main(void) {
    first = [Error new];
    second = [Unrelated new];
    CHECK_EQ(escaping_from(rethrow), first);
    CHECK_EQ(escaping_from(replace), second);
    CHECK_EQ(escaping_from(catch_within_finally), first);
    CHECK_EQ(escaping_from(rethrow_and_catch_in_the_handler), first);
    CHECK_NOTES("nested nested again");
    [first release];
    [second release];
    CHECK_EQ(live_objects(), 0);
}
