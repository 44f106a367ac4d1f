// In Objective-C++ each language's handlers catch the other's throws, and destructors run once.
//
// abi: apple gnustep

#include <exception>
#include <stdexcept>

#include "TestRoot.h"
#include "Tracked.h"
#include "parts/errors.h"

static DiskError *error;

struct Guard {
    ~Guard() {
        note("destructor");
    }
};

static void cxx_catches_objects() {
    try {
        Guard guard;
        throw_object(error);
    } catch (const std::exception &) {
        note("wrong-class");
    } catch (int *) {
        note("wrong-pointer");
    } catch (Unrelated *) {
        note("wrong-object");
    } catch (Error *caught) {
        CHECK_EQ(caught, error);
        note("typed");
    }
    try {
        throw_object(error);
    } catch (id caught) {
        CHECK_EQ(caught, error);
        note("id");
    }
    CHECK_NOTES("destructor typed id");
}

static void objc_catches_cxx_throws() {
    @try {
        Guard guard;
        // The object's own class decides, not the type of the expression.
        throw static_cast<Error *>(error);
    } @catch (DiskError *caught) {
        CHECK_EQ(caught, error);
        note("typed");
    }
    @try {
        throw 1;
    } @catch (id wrong) {
        note("wrong");
    } @catch (...) {
        note("ellipsis");
    }
    CHECK_NOTES("destructor typed ellipsis");
}

static void cxx_exception_through_finally() {
    try {
        @try {
            Guard guard;
            throw std::runtime_error("what");
        } @catch (Error *wrong) {
            note("wrong");
        } @finally {
            note("finally");
        }
    } catch (const std::exception &caught) {
        note("%s", caught.what());
    }
    CHECK_NOTES("destructor finally what");
}

static void nested_handlers() {
    @try {
        try {
            throw_object(error);
        } catch (...) {
            try {
                throw 2;
            } catch (int value) {
                note("%d", value);
            }
            throw;
        }
    } @catch (Error *caught) {
        CHECK_EQ(caught, error);
        note("rethrown");
    }
    CHECK_NOTES("2 rethrown");
}

static void exception_pointers() {
    std::exception_ptr kept;
    try {
        throw_object(error);
    } catch (...) {
        kept = std::current_exception();
    }
    CHECK(kept != nullptr);
    @try {
        std::rethrow_exception(kept);
    } @catch (Error *caught) {
        CHECK_EQ(caught, error);
        note("revived");
    }
    CHECK_NOTES("revived");
}

int main() {
    error = [DiskError new];
    cxx_catches_objects();
    objc_catches_cxx_throws();
    cxx_exception_through_finally();
    nested_handlers();
    exception_pointers();
    CHECK_EQ(std::uncaught_exceptions(), 0);
    CHECK(std::current_exception() == nullptr);
    [error release];
    CHECK_EQ(live_objects(), 0);
}
