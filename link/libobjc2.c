/*
 * libobjc.so.4.6, which stands in for GNUstep's libobjc2. All symbols come from libobjc.so.4,
 * which it needs. Loading an empty GNUstep image selects that runtime's dialect.
 */
#include <stdint.h>

void __objc_load(void *image);

static struct {
    uint64_t version;
    void *sections[16];
} empty_image;

__attribute__((constructor)) static void select_dialect(void)
{
    __objc_load(&empty_image);
}
