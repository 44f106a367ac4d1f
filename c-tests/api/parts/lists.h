// Compares what a copy...List function returned with the names expected, in any order.

#ifndef LISTS_H
#define LISTS_H

#include "check.h"

static inline int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static inline void note_sorted(const char **names, unsigned count) {
    qsort(names, count, sizeof *names, compare_names);
    for (unsigned i = 0; i < count; i++) {
        note("%s", names[i]);
    }
}

// `call` stores its length in `count`. The list must end with a null and be the caller's to free,
// or itself be null if it is empty. `expected` is the sorted names, joined by spaces.
#define CHECK_LIST(call, name_of, expected)       \
    do {                                          \
        const char *names[32];                    \
        unsigned count = UINT_MAX;                \
        __typeof__(call) list = call;             \
        CHECK(count < COUNT_OF(names));           \
        CHECK(count > 0 ? !list[count] : !list);  \
        for (unsigned i = 0; i < count; i++) {    \
            names[i] = name_of(list[i]);          \
        }                                         \
        note_sorted(names, count);                \
        CHECK_NOTES(expected);                    \
        free((void *)list);                       \
    } while (0)

// For a string that is the caller's to free.
#define CHECK_COPIED(call, expected) \
    do {                             \
        char *copied = call;         \
        CHECK_STR(copied, expected); \
        free(copied);                \
    } while (0)

#endif
