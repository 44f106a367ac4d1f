// C++ that knows nothing of Objective-C.

#include <exception>

#include "check.h"

namespace {

struct Guard {
    ~Guard() {
        note("destructor");
    }
};

} // namespace

extern "C" void cxx_throw_int(void) {
    throw 42;
}

extern "C" void cxx_pass_through(void (*body)(void)) {
    Guard guard;
    try {
        body();
    } catch (const std::exception &) {
        note("wrong-class");
    } catch (void *) {
        note("wrong-pointer");
    }
}

extern "C" void cxx_catch(void (*body)(void), int rethrow) {
    try {
        body();
    } catch (int value) {
        note("int-%d", value);
    } catch (...) {
        note("ellipsis");
        if (rethrow) {
            throw;
        }
    }
#if !ABI_GCC // There an object is foreign to C++, and libstdc++ miscounts a foreign rethrow.
    CHECK_EQ(std::uncaught_exceptions(), 0);
#endif
}
