// Threads and an arriving image that register the same names all get the same selectors.
//
// plugin: guest.m

#include "TestRoot.h"

enum { THREADS = 4, NAMES = 3000 };

@protocol Guest
- (SEL)guestSelector;
@end

static SEL selectors[THREADS][NAMES];

static void register_all(int index) {
    for (int i = 0; i < NAMES; i++) {
        if (index == 0 && i == 100) {
            open_plugin("guest");
        }
        char name[32];
        snprintf(name, sizeof name, "racing%d", i);
        selectors[index][i] = sel_registerName(name);
        CHECK_STR(sel_getName(selectors[index][i]), name);
    }
}

int main(void) {
    run_threads(THREADS, register_all);
    for (int i = 0; i < NAMES; i++) {
        for (int thread = 1; thread < THREADS; thread++) {
            CHECK(selectors[thread][i] == selectors[0][i]);
        }
    }

    id guest = [(id)objc_getClass("Guest") new];
    CHECK(sel_isEqual([guest guestSelector], selectors[0][500]));
#if ABI_APPLE
    CHECK([guest guestSelector] == selectors[0][500]);
#endif
    [guest release];
}
