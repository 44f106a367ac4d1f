// A send leaves errno alone, even if it has to wait for another thread.

#include <errno.h>

#include "TestRoot.h"
#include "sending.h"

static int returns_errno(UNUSED id self, UNUSED SEL selector) {
    return errno;
}

static id object;

static void edit_and_send(UNUSED int index) {
    for (int round = 0; round < scaled(100000); round++) {
        errno = EDOM;
        class_replaceMethod([TestRoot class], @selector(error), AS_IMP(returns_errno), INT_METHOD);
        CHECK_EQ(send_int(object, @selector(error)), EDOM);
    }
}

int main(void) {
    object = [TestRoot new];
    class_addMethod([TestRoot class], @selector(error), AS_IMP(returns_errno), INT_METHOD);
    run_threads(4, edit_and_send);
    [object release];
}
