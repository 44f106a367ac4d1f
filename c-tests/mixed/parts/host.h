// Loading, for the host programs.

#include "image.h"

// Opens ./libNAME.so, which does nothing new if the program was linked to it.
static inline void *open_library(const char *name) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "./lib%s.so", name);
    void *library = dlopen(path, RTLD_NOW);
    if (!library) {
        FAIL("%s", dlerror());
    }
    return library;
}

static inline const struct image *open_image(const char *name) {
    char symbol[64];
    snprintf(symbol, sizeof symbol, "image_%s", name);
    const struct image *image = dlsym(open_library(name), symbol);
    CHECK(image);
    return image;
}
