// Opens the plug-ins named as arguments, then prints the real path of each libobjc in the process.

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int print_runtime(struct dl_phdr_info *image, size_t size, void *context) {
    (void)size;
    (void)context;
    char path[PATH_MAX];
    if (strstr(image->dlpi_name, "/libobjc.so") && realpath(image->dlpi_name, path)) {
        puts(path);
    }
    return 0;
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        if (!dlopen(argv[i], RTLD_NOW)) {
            fprintf(stderr, "%s\n", dlerror());
            return 1;
        }
    }
    return dl_iterate_phdr(print_runtime, NULL);
}
