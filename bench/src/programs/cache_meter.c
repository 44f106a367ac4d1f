// Preloaded into a program on libobjc-rs, this prints at exit how many bytes its method caches
// take, replaced tables included. src/model/cache.rs describes the layout.
#include <search.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Header {
    uintptr_t mask;
    struct Header *replaced;
} Header;

typedef struct Class {
    struct Class *metaclass, *superclass;
    Header *cache;
} Class;

int objc_getClassList(Class **classes, int room);

static int compare(const void *first, const void *second) {
    return (first > second) - (first < second);
}

// Counts a table only once, however many classes use it. The empty table has no mask.
static size_t new_bytes(const Header *table) {
    static void *seen;
    size_t bytes = 0;
    for (; table && table->mask && !tfind(table, &seen, compare); table = table->replaced) {
        tsearch(table, &seen, compare);
        bytes += table->mask + 2 * sizeof *table;
    }
    return bytes;
}

__attribute__((destructor)) static void report(void) {
    int count = objc_getClassList(NULL, 0);
    Class **classes = calloc((size_t)count, sizeof *classes);
    size_t bytes = 0;
    for (int i = objc_getClassList(classes, count); i-- > 0;) {
        bytes += new_bytes(classes[i]->cache) + new_bytes(classes[i]->metaclass->cache);
    }
    fprintf(stderr, "cache bytes: %zu\n", bytes);
}
