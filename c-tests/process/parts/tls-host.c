#include <dlfcn.h>

#include "check.h"

static void *runtime;
static void *tokens[2];

static void use_pool(int thread) {
    tokens[thread] = ((void *(*)(void))dlsym(runtime, "objc_autoreleasePoolPush"))();
    ((void (*)(void *))dlsym(runtime, "objc_autoreleasePoolPop"))(tokens[thread]);
}

int main(int UNUSED argc, char **argv) {
    char name[32];
    int loaded = 0;
    do {
        snprintf(name, sizeof name, "./filler%d.so", loaded);
    } while (dlopen(name, RTLD_NOW) && ++loaded < 128);
    CHECK(loaded < 128);
    runtime = dlopen(argv[1], RTLD_NOW);
    CHECK_STR(runtime ? NULL : dlerror(), NULL);
    run_threads(2, use_pool);
    CHECK(tokens[0] != tokens[1]);
}
