// The list of classes holds each registered class once, used or not, and no metaclass.

#include "TestRoot.h"
#include "sending.h"

@interface NeverUsed : TestRoot
@end

@implementation NeverUsed
@end

static int times_listed(const char *name) {
    unsigned count = 0;
    Class *list = objc_copyClassList(&count);
    CHECK_EQ(count, objc_getClassList(NULL, 0));
    CHECK_EQ(list[count], Nil);
    int times = 0;
    for (unsigned i = 0; i < count; i++) {
        CHECK(!class_isMetaClass(list[i]));
        times += strcmp(class_getName(list[i]), name) == 0;
    }
    free(list);
    return times;
}

int main(void) {
    CHECK_EQ(times_listed("NeverUsed"), 1);
    CHECK_EQ(times_listed("TestRoot"), 1);

    int total = objc_getClassList(NULL, 0);
    Class *buffer = calloc(total + 1, sizeof *buffer);

    // GNU callers loop up to the result, so they are told how many were written.
    CHECK_EQ(objc_getClassList(buffer, 1), ABI_APPLE ? total : 1);
    CHECK(buffer[0]);
    CHECK_EQ(buffer[1], Nil);

    CHECK_EQ(objc_getClassList(buffer, total + 1), total);
    CHECK(buffer[total - 1]);
    free(buffer);

    Class made = new_subclass([TestRoot class], "Made");
    CHECK_EQ(times_listed("Made"), 1);
    CHECK_EQ(objc_getClassList(NULL, 0), total + 1);
    objc_disposeClassPair(made);
    CHECK_EQ(times_listed("Made"), 0);
    return 0;
}
