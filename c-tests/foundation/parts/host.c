// Runs the `main` of the plug-in that is named on the command line.

#include <dlfcn.h>
#include <stdio.h>

int main(int count, char **arguments) {
    void *plugin = dlopen(arguments[count - 1], RTLD_LAZY | RTLD_LOCAL);
    if (!plugin) {
        return fprintf(stderr, "%s\n", dlerror());
    }
    return ((int (*)(void))dlsym(plugin, "main"))();
}
