// Runs the cases named on the command line.

#import "cases.h"

static const struct {
    const char *name;
    void (*run)(void);
    // A release that began before the first weak reference may leak its object.
    BOOL mayLeak;
} CASES[] = {
    {"classes", test_classes, NO},
    {"literals", test_literals, NO},
    {"pools", test_pools, NO},
    {"blocks", test_blocks, NO},
    {"exceptions", test_exceptions, NO},
    {"weak", test_weak, NO},
    {"weak-race", test_weak_race, NO},
    {"no-weak-no-cost", test_no_weak_no_cost, NO},
    {"cached-release", test_cached_release, YES},
    {"release-in-drain", test_release_in_drain, YES},
    {"running-release", test_running_release, YES},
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
        if (!CASES[i].mayLeak && [Tracked live] != before) {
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
