// The runtime keeps no hold on a class that a function returns, so it can be disposed of at once.

#include <objc/objc-arc.h>

#include "TestRoot.h"

int main(void) {
    void *pool = objc_autoreleasePoolPush();
    Class cls = objc_allocateClassPair([TestRoot class], "Brief", 1 << 20);
    objc_registerClassPair(cls);
    CHECK_EQ(objc_autoreleaseReturnValue((id)cls), cls);
    objc_disposeClassPair(cls);
    objc_autoreleasePoolPop(pool);
    CHECK_EQ(objc_lookUpClass("Brief"), Nil);
}
