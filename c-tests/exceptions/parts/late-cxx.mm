// Brings the C++ runtime into a process that had none.

#include <objc/objc.h>

extern "C" id catch_in_cxx(void (*thrower)(id), id object) {
    try {
        thrower(object);
    } catch (id caught) {
        return caught;
    }
    return nil;
}
