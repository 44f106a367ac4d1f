// A module or image from a compiler of the future is refused by its version, before it is read.

#include "check.h"

// Only compilers call these, so no header need declare them.
void __objc_exec_class(void *module);
void __objc_load(void *image);

// Stands for pointers whose meaning a later version might change.
#define UNREADABLE 8

int main(void) {
    uintptr_t module[4] = {77, sizeof module, (uintptr_t) "future.m", UNREADABLE};
    CHECK_ABORTS(FATAL "version.*77", __objc_exec_class(module));

    struct {
        uint64_t version;
        uintptr_t bounds[16];
    } image = {.version = 55};
    for (size_t i = 0; i < COUNT_OF(image.bounds); i++) {
        image.bounds[i] = UNREADABLE * (i + 1);
    }
    CHECK_ABORTS(FATAL "version.*55", __objc_load(&image));
}
