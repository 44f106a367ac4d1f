// No page is both writable and executable, the stack included.
//
// flags: -fblocks
// valgrind: no (its own pages are both)

#include "parts/generated-code.h"

int main(void) {
    use_block_imps_and_invocations();

    FILE *maps = fopen("/proc/self/maps", "r");
    CHECK(maps);
    char line[PATH_MAX + 128];
    int mappings = 0;
    while (fgets(line, sizeof line, maps)) {
        char permissions[5];
        CHECK_EQ(sscanf(line, "%*s %4s", permissions), 1);
        if (strstr(permissions, "wx")) {
            FAIL("writable and executable: %s", line);
        }
        mappings++;
    }
    CHECK(mappings > 0);
    fclose(maps);
}
