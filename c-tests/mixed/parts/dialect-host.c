// Opens the named plug-ins in turn, and after each prints what every image so far is told.

#include <dlfcn.h>
#include <objc/runtime.h>

#include "check.h"

int main(int argc, char **argv) {
    const char *(*probes[8])(void);
    for (int opened = 1; opened < argc; opened++) {
        void *plugin = dlopen(argv[opened], RTLD_NOW | RTLD_LOCAL);
        CHECK_STR(plugin ? NULL : dlerror(), NULL);
        probes[opened] = dlsym(plugin, "name_of_nil");
        printf("%s%s", object_getClassName(nil), objc_getClass("NSProxy") ? "+" : "");
        for (int i = 1; i <= opened; i++) {
            printf(" %s", probes[i]() ?: "null");
        }
        printf(";");
    }
}
