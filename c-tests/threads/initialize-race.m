// Of the threads that race to a class, one runs +initialize and the rest wait for its end.

#include "TestRoot.h"
#include "sending.h"

enum { CLASSES = 100 };

static Class classes[CLASSES];
static int runs[CLASSES];
static int finished[CLASSES];

static int number_of(Class cls) {
    return atoi(class_getName(cls) + strlen("Racer"));
}

@interface Base : TestRoot
+ (BOOL)isReady;
@end

@implementation Base
+ (void)initialize {
    if (class_getSuperclass(self) == objc_getClass("Base")) {
        increment(&runs[number_of(self)]);
        // A send from within must not fill a cache through which the others could get in.
        CHECK(![self isReady]);
        usleep(100);
        set_flag(&finished[number_of(self)]);
    }
}

+ (BOOL)isReady {
    return flag_is_set(&finished[number_of(self)]);
}
@end

static void send_to_all(UNUSED int index) {
    for (int i = 0; i < CLASSES; i++) {
        CHECK([classes[i] isReady]);
    }
}

int main(void) {
    for (int i = 0; i < CLASSES; i++) {
        char name[32];
        snprintf(name, sizeof name, "Racer%d", i);
        classes[i] = new_subclass(objc_getClass("Base"), name);
    }
    run_threads(4, send_to_all);
    for (int i = 0; i < CLASSES; i++) {
        CHECK_EQ(runs[i], 1);
    }
}
