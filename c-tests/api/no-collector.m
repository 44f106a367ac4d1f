// The functions of objc-auto.h act as plain memory operations, since there is no collector.
//
// flags: -DOBJC_SILENCE_GC_DEPRECATIONS

#include <objc/objc-auto.h>

#include "TestRoot.h"

int main(void) {
    objc_collect(OBJC_EXHAUSTIVE_COLLECTION | OBJC_WAIT_UNTIL_DONE);
    CHECK(!objc_collectingEnabled());

    id object = objc_allocate_object([TestRoot class], sizeof(id)), slot = nil;
    CHECK_EQ(object_getClass(object), [TestRoot class]);
    CHECK(objc_atomicCompareAndSwapPtr(nil, object, &slot));
    CHECK(!objc_atomicCompareAndSwapGlobalBarrier(nil, nil, &slot));
    CHECK_EQ(objc_read_weak(&slot), object);
    objc_assign_global(nil, &slot);
    CHECK_EQ(slot, nil);

    objc_assign_ivar(object, object, class_getInstanceSize([TestRoot class]));
    CHECK_EQ(*(id *)object_getIndexedIvars(object), object);
    object_dispose(object);
}
