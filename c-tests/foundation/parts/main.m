// Runs the cases named on the command line.

#import "cases.h"

static const struct {
    const char *name;
    void (*run)(void);
} CASES[] = {
    {"classes", test_classes},
    {"literals", test_literals},
    {"pools", test_pools},
    {"blocks", test_blocks},
    {"exceptions", test_exceptions},
    {"weak", test_weak},
    {"weak-race", test_weak_race},
    {"cached-release", test_cached_release},
    {"release-in-drain", test_release_in_drain},
    {"running-release", test_running_release},
};

static void run(const char *name) {
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        if (strcmp(CASES[i].name, name) != 0) {
            continue;
        }
        int before = [Tracked live];
        @autoreleasepool {
            CASES[i].run();
        }
        if ([Tracked live] != before) {
            FAIL("%s leaked %d objects", name, [Tracked live] - before);
        }
        return;
    }
    FAIL("there is no case named %s", name);
}

int main(int argc, char **argv) {
    CHECK(argc > 1);
    for (int i = 1; i < argc; i++) {
        run(argv[i]);
    }
}
