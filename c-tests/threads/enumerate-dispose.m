// objc_enumerateClasses does not trip over other classes that a thread is disposing of.
//
// abi: apple
// flags: -fblocks

#include "TestRoot.h"
#include "sending.h"

static int stop;

static void *make_and_dispose(UNUSED void *argument) {
    while (!flag_is_set(&stop)) {
        Class cls = objc_allocateClassPair([TestRoot class], "Brief", 0);
        objc_registerClassPair(cls);
        objc_disposeClassPair(cls);
    }
    return NULL;
}

int main(void) {
    Class lasting = new_subclass([TestRoot class], "Lasting");
    pthread_t thread = start_thread(make_and_dispose, NULL);
    __block int visits = 0;
    for (int round = 0; round < scaled(50000); round++) {
        objc_enumerateClasses(OBJC_DYNAMIC_CLASSES, "L", NULL, Nil, ^(Class cls, UNUSED BOOL *end) {
            CHECK_EQ(cls, lasting);
            visits++;
        });
    }
    set_flag(&stop);
    join_thread(thread);
    CHECK_EQ(visits, scaled(50000));
}
