// Measures the loading and use of the generated categories linked into this program, which is
// given their number.
#include <stdio.h>

#include "root.h"
#include "usage.h"

@interface Extended : Root
@end

@implementation Extended
// Where modules load one at a time, this makes each category meet a class that is in use.
+ (void)load {
    [[self new] release];
}
@end

// Runs before every constructor, the runtime's included.
__attribute__((section(".preinit_array"), used)) static void (*begin)(void) = usage_begin;

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: %s CATEGORIES\n", argv[0]);
        return 2;
    }
    id instance = [Extended new];
    for (long index = parse_count(argv[1]); index-- > 0;) {
        char name[32];
        snprintf(name, sizeof name, "Generated%06ld", index);
        CHECK(send_selector(instance, sel_registerName(name)) == 1);
    }
    usage_end();
    return 0;
}
