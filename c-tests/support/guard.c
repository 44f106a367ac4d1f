// Linked into every test. The system has a libobjc.so.4 of its own, and a test that passed on
// that one would show nothing, so the program stops unless the runtime came from TEST_LIBDIR.

#include <libgen.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char RUNTIME_NAME[] = "libobjc.so";

struct search {
    char folder[PATH_MAX];
    int found;
};

static int check_image(struct dl_phdr_info *image, size_t size, void *context) {
    (void)size;
    struct search *search = context;
    const char *slash = strrchr(image->dlpi_name, '/');
    if (!slash || strncmp(slash + 1, RUNTIME_NAME, strlen(RUNTIME_NAME)) != 0) {
        return 0;
    }

    char path[PATH_MAX];
    char folder[PATH_MAX];
    snprintf(path, sizeof path, "%s", image->dlpi_name);
    if (!realpath(dirname(path), folder) || strcmp(folder, search->folder) != 0) {
        fprintf(stderr, "wrong runtime: %s is not in %s\n", image->dlpi_name, search->folder);
        _exit(1);
    }
    search->found++;
    return 0;
}

__attribute__((constructor)) static void check_runtime(void) {
    const char *wanted = getenv("TEST_LIBDIR");
    if (!wanted) {
        return;
    }
    struct search search = {.found = 0};
    if (realpath(wanted, search.folder)) {
        dl_iterate_phdr(check_image, &search);
    }
    if (!search.found) {
        fprintf(stderr, "the runtime in %s is not mapped\n", wanted);
        _exit(1);
    }
}
