/*
 * libobjc.so.4.6, which stands in for GNUstep's libobjc2. All symbols come from libobjc.so.4,
 * which it needs. Loading an empty GNUstep image selects that runtime's dialect.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Missing if the program's own need for libobjc.so.4 was met first, by GCC's. */
__attribute__((weak)) void __objc_load(void *image);

static struct {
    uint64_t version;
    void *sections[16];
} empty_image;

__attribute__((constructor)) static void select_dialect(void)
{
    if (!__objc_load) {
        fprintf(stderr, "objc[%d]: GCC's runtime was loaded first: "
                        "preload libobjc.so.4 as well as libobjc.so.4.6\n", getpid());
        abort();
    }
    __objc_load(&empty_image);
}
