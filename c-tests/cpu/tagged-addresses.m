// Objects, and the runtime's own memory, work when malloc puts a tag in each address's top byte.
// With MTE, a use of such an address without its tag is a fault.
//
// arch: aarch64
// env: GLIBC_TUNABLES=glibc.mem.tagging=3

#include "TestRoot.h"
#include "Tracked.h"
#include "workout.h"

static int has_tag(const void *address) {
    return (uintptr_t)address >> 56 != 0;
}

int main(void) {
    Tracked *object = [Tracked new];
    if (!has_tag(object)) {
        skip_test("this CPU has no MTE");
    }
    id weak;
    objc_initWeak(&weak, object);
    id loaded = objc_loadWeakRetained(&weak);
    CHECK_EQ(loaded, object);
    [loaded release];
    [object release];
    CHECK_EQ(objc_loadWeakRetained(&weak), nil);

    for (int i = 0; i < 300; i++) {
        work_out();
    }
    CHECK_EQ(live_objects(), 0);
}
