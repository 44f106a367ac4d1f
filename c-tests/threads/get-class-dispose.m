// A class made at run time is always found by name while others come and go around it.

#include "TestRoot.h"

enum { LASTING = 40, PASSING = 24 };

static Class lasting[LASTING];
static char names[LASTING][32];
static int is_done;

static Class make_class(const char *name) {
    Class cls = objc_allocateClassPair([TestRoot class], name, 0);
    objc_registerClassPair(cls);
    return cls;
}

static void churn(void) {
    Class passing[PASSING] = {0};
    for (int round = 0; round < scaled(20000); round++) {
        char name[32];
        snprintf(name, sizeof name, "Passing%d", round % (2 * PASSING));
        objc_disposeClassPair(passing[round % PASSING]);
        passing[round % PASSING] = make_class(name);
    }
    set_flag(&is_done);
}

static void body(int index) {
    if (index == 0) {
        return churn();
    }
    do {
        for (int i = 0; i < LASTING; i++) {
            CHECK_EQ(objc_getClass(names[i]), lasting[i]);
        }
        CHECK_EQ(objc_getClass("NeverMade"), Nil);
        // The answer may be out of date at once, but asking is safe.
        objc_getClass("Passing7");
    } while (!flag_is_set(&is_done));
}

int main(void) {
    for (int i = 0; i < LASTING; i++) {
        snprintf(names[i], sizeof names[i], "Lasting%d", i);
        lasting[i] = make_class(names[i]);
    }
    run_threads(2, body);
    return 0;
}
