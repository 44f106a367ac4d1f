// An Apple-ABI host with live objects and open pools, which then loads Foundation.

#include <dlfcn.h>

#include "TestRoot.h"
#include "Tracked.h"

static id early[3];

static void autorelease_second(void) {
    [early[1] autorelease];
}

int main(void) {
    for (int i = 0; i < 3; i++) {
        early[i] = [Tracked new];
    }
    int (*autorelease_visitor)(void);
    @autoreleasepool {
        @autoreleasepool {
            void *plugin = dlopen("./plugin.so", RTLD_NOW | RTLD_LOCAL);
            CHECK(plugin);
            autorelease_visitor = dlsym(plugin, "autorelease_visitor");
            CHECK_EQ(autorelease_visitor(), 0);
            [early[0] autorelease];
            ((void (*)(void (*)(void)))dlsym(plugin, "use_own_pool"))(autorelease_second);
            CHECK_EQ(live_objects(), 2);
        }
        CHECK_EQ(live_objects(), 1);
        CHECK_EQ(autorelease_visitor(), 1);
        @autoreleasepool {
            [early[2] autorelease];
        }
        CHECK_EQ(live_objects(), 0);
    }
    @autoreleasepool {
        CHECK_EQ(autorelease_visitor(), 2);
    }
}
