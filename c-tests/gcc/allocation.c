// objc_malloc and its kin share libc's heap, and abort where libc would return null.

#include <objc/runtime.h>

#include "check.h"

int main(void) {
    char *text = objc_malloc(6);
    strcpy(text, "hello");
    text = objc_realloc(text, 1 << 20);
    CHECK_STR(text, "hello");
    free(text);

    text = objc_atomic_malloc(6);
    CHECK_STR(strcpy(text, "world"), "world");
    objc_free(text);

    long *zeros = objc_calloc(100, sizeof *zeros);
    for (int i = 0; i < 100; i++) {
        CHECK_EQ(zeros[i], 0);
    }
    objc_free(zeros);
    objc_free(strdup("from libc"));
    objc_free(NULL);

    const size_t too_much = IF_64_BITS(PTRDIFF_MAX / 2, SIZE_MAX - 4096);
    CHECK_ABORTS("memory", objc_malloc(too_much));
    CHECK_ABORTS("memory", objc_atomic_malloc(too_much));
    CHECK_ABORTS("memory", objc_realloc(NULL, too_much));
    CHECK_ABORTS("memory", objc_calloc(too_much, 16));
    return 0;
}
