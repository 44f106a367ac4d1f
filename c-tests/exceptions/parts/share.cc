#include <exception>

static std::exception_ptr shared;

extern "C" void share_exception(void (*thrower)()) {
    try {
        thrower();
    } catch (...) {
        shared = std::current_exception();
    }
}

extern "C" void throw_shared() {
    std::rethrow_exception(shared);
}

extern "C" void drop_shared() {
    shared = nullptr;
}
