// Measures the loading of the generated classes linked into this program, which is given their
// number.
#include <stdio.h>

#include "root.h"
#include "usage.h"

@protocol Generated
- (long)method19;
@end

// Runs before every constructor, the runtime's included.
__attribute__((section(".preinit_array"), used)) static void (*begin)(void) = usage_begin;

static void use_class(long index) {
    char name[32];
    snprintf(name, sizeof name, "Generated%06ld", index);
    id<Generated> instance = [(Class)objc_getClass(name) new];
    CHECK([instance method19] == 19);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: %s CLASSES\n", argv[0]);
        return 2;
    }
    long count = parse_count(argv[1]);
    // One class is used while the clock runs, so that work put off until a lookup still counts.
    use_class(count - 1);
    usage_end();
    for (long index = 0; index < count; index += 499) {
        use_class(index);
    }
    return 0;
}
